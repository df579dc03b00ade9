"""Go through a document from top to bottom, as a careful student would.

`reader` takes the formulas in order, obeying the author's `directives` and glancing at what stands
just `ahead`. `chains` takes the links of one statement, and makes one finding of one bad line.
"""
