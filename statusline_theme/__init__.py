"""One theme for the status line of every AI coding CLI."""
