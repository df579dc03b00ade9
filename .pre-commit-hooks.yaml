- id: workings
  name: workings check
  description: Check the regression algebra and arithmetic in notes, chapters and notebooks.
  entry: workings check --allow-empty
  language: python
  files: (?i)\.(tex|rnw|md|markdown|rmd|qmd|ipynb)$
  require_serial: true
