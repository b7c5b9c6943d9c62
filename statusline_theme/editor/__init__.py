"""The full-screen editor.

Only `app.py` and `widgets/` know Textual. The rest is plain state that they show: an `Editor` holds the tabs and the
open dialogs, and each of those is a `Page` from `pages/`.
"""
