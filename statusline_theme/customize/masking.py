"""Keeps the config's strings and comments, any of which may hold a secret, out of the undo history.

Each is stored as a digest. `undo` looks the digests up in the config as it is then, so what the user has deleted from
the config is gone for good.
"""

import hashlib
import re
from collections import Counter

from statusline_theme.userfiles.toml_statements import STRING

# A comment counts as one part for each `#`, so that a line that is commented out still ends in the same part.
_PARTS = re.compile(rf"(?P<choice>\b(?:theme|palette|look|glyphs) *= *(?:{STRING}))|{STRING}|#[^#\r\n]*")
_MASK = re.compile("<masked [0-9a-f]{16}>")


def mask_config(before: str | None, after: str | None) -> tuple[str | None, str | None]:
    """Return the config's text before and after a change, with its strings and comments masked.

    Keys, numbers, choices of theme and appearance, and whatever the change took out stay readable.
    """
    taken_out = Counter(_parts(before or "")) - Counter(_parts(after or ""))

    def masked(found: re.Match[str]) -> str:
        """Return the mask for a matched part, or the part itself if it is a choice or is in `taken_out`."""
        return found[0] if found["choice"] or found[0] in taken_out else _mask(found[0])

    if before:
        before = _PARTS.sub(masked, before)
    if after:
        after = _PARTS.sub(masked, after)
    return before, after


def unmask_config(text: str | None, config: str) -> str | None:
    """Return a masked text with each string and comment put back that the config still has."""
    if not text:
        return text
    known = {_mask(part): part for part in _parts(config)}
    return _PARTS.sub(lambda found: known.get(found[0], found[0]), text)


def has_mask(text: str) -> bool:
    """Whether any part of the text is still masked."""
    return bool(_MASK.search(text))


def _parts(text: str) -> list[str]:
    """Return the text's strings, comments and choices."""
    return [found[0] for found in _PARTS.finditer(text)]


def _mask(part: str) -> str:
    """Return the digest that stands for a part.

    A string stays a string and a comment a comment, so that the text is still TOML with the same keys.
    """
    mask = f"<masked {hashlib.sha256(part.encode()).hexdigest()[:16]}>"
    return f"#{mask}" if part.startswith("#") else f'"{mask}"'
