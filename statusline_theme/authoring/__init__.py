"""Writing and sharing themes: starting one, checking it, explaining it, exporting and adding it."""
