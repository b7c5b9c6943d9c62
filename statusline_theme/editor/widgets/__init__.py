"""The Textual widgets that make up the screen, and the text that they show."""
