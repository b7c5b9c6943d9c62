"""The tabs and dialogs that the editor shows under the line, each with its menus and its keys.

The tabs are `segments.py`, `theme.py` and `file.py`. Most dialogs are built from `ask.py` or `choose.py`.
"""
