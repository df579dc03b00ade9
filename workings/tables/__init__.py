"""Reading two columns of exact numbers from a table as people save or paste it.

`reading` goes through these stages:

1. `grids` offers the ways to split a file into cells: `splitting` and `decorations` for text, and
   `binary_files` for the rest.
2. `upright` and `turned` judge from the first rows what the `layout` is.
3. `body` streams the rest as `blocks`. `number_columns` reads their cells by their `shapes`, and
   `numerals` says what a number may look like.
4. `summary_words` and `summaries` find the rows that are not data, such as Total.
"""

from workings.tables.reading import Columns, example, read_columns

__all__ = ["Columns", "example", "read_columns"]
