"""Reading two columns of exact numbers from a table as people save or paste it.

`grids` splits a file into cells, `layout` finds the header and the number columns, `numerals` and
`number_columns` read the cells, `summaries` finds Total rows, and `reading` puts these together.
"""

from workings.tables.reading import Columns, example, read_columns

__all__ = ["Columns", "example", "read_columns"]
