"""Everything that changes a theme or the config: the editing session, undo, sharing and the importers."""
