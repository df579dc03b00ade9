"""Look back over all the verdicts, since some things show only in the document as a whole.

`settling` gives each open name one meaning, and `blame` traces false steps to a definition.
"""
