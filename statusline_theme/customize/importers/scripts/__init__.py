"""A status line script of the user's own: kept whole as a theme's rows, or compared with a theme that replaces it.

`search.py` finds the script and `keeping.py` makes its theme. `scratch.py` runs it on the made-up sessions of
`scenes.py`, and `comparison.py` holds a theme against what it prints there, with the help of `differences.py`.
"""
