"""The Rich styles of the editor's own text.

They are the terminal's own colours, and only those that read well on both a dark and a light background.
"""

ACCENT = "cyan"
QUIET = "dim"
GOOD = "green"
BAD = "red"
CHANGED = "magenta"
RULE = "bright_black"
