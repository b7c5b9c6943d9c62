"""From a compiled theme and fields to rows of styled text."""

LOOKS = ("plain", "powerline", "slant", "capsule", "blocks")
GLYPH_SETS = ("unicode", "nerd", "emoji", "ascii")
DEPTHS = ("none", "16", "256", "truecolor")
# What NO_COLOR asks for: attributes and links stay.
COLORLESS = "colorless"
