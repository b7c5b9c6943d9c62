"""The name by which scripts/editor_picture.py opens an editing session."""

from statusline_theme.authoring.edit_session import EditSession

Work = EditSession
