"""What a reader knows at one point of a document, and how each formula adds to it.

`state` holds it, and `setting` keeps it up with the headings and the prose. `letters`, `modelling`
and `criteria` learn the author's letters, the model and what is minimized, and `glosses` what the
prose calls a name. `models`, `lines` and `names` describe formulas and have no state.
"""
