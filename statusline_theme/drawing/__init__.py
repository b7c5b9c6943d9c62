"""Turns evaluated segments into rows of styled text that fit, and those into escape codes.

gallery/page/ mirrors the fitting, the looks and the palette in JavaScript; change both.
"""

from typing import Literal

LOOKS = ("plain", "powerline", "slant", "capsule", "blocks")
GLYPH_SETS = ("unicode", "nerd", "emoji", "ascii")
DEPTHS = ("none", "16", "256", "truecolor")
# NO_COLOR asks for this depth. Unlike at "none", attributes and links stay.
COLORLESS = "colorless"
# Escape codes, tmux's style syntax, the tree of a Codex CLI provider, or spans as JSON.
Format = Literal["ansi", "tmux", "codex", "json"]
FORMATS: tuple[Format, ...] = ("ansi", "tmux", "codex", "json")
