"""Tell what a relation sign means where it stands, and deal with it accordingly.

Only about half of them are claims. `sorting` asks in turn whether a link is arithmetic
(`calculations`), a printed value (`values`), a definition (`definitions`), another book's meaning
of a standard name (`conventions`), something laid down (`assumptions`), or a law (`distributions`).
What is left goes to the judging. `matrices` does the same for matrix form, and `unread` for what
cannot be parsed.
"""
