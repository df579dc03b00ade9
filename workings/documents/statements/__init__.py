"""Split formulas into statements, and find the words that stand round each.

Nothing here knows what a symbol means. `decorations` blanks labels and layout, `pieces` cuts what
is left at its top level, and `splitting` joins the pieces into the statements of `links`. `prose`
finds each one's sentence, and `cues` lists the phrases that later stages look for in it.
"""
