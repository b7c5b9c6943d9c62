"""From evaluated segments to rows of styled text that fit, and from those to escape codes.

gallery/page/ mirrors the fitting, the looks and the palette in JavaScript; change both.
"""

LOOKS = ("plain", "powerline", "slant", "capsule", "blocks")
GLYPH_SETS = ("unicode", "nerd", "emoji", "ascii")
DEPTHS = ("none", "16", "256", "truecolor")
# What NO_COLOR asks for: attributes and links stay.
COLORLESS = "colorless"
