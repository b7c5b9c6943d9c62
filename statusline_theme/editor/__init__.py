"""The full-screen editor. Only `app.py` and `widgets/` know Textual; the rest is plain state that they show."""
