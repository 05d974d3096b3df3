"""Filled-in forms as glyph sets.

`batch` lists the pages, and `reader` takes each through these steps: `photo` finds its closed boxes
and corner marks; `own` matches them to the `layout` that the page's code describes, or else
`lattice` arranges them in rows and columns; `cells` cuts out and cleans the writing; and for a form
with no code, `upright` finds which way up it lay.
"""
