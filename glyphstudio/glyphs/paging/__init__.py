"""Characters from pages that have no boxes.

`finder` takes one page through `ink`, `straightening`, `lines` and `cells`. `book` does that for
files, and makes a glyph set of the boxes as `edits` leaves them.
"""
