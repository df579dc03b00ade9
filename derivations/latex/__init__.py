"""The LaTeX reader: `tokens` drops decoration, `names` finds names, `parser` builds the tree.

It is a recursive descent, because LaTeX is not context-free: what `a(b)`, `|` or `SSE` means
depends on the definitions so far. Use it through `derivations.scope.Scope`.
"""
