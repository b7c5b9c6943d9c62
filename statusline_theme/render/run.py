"""What templates may use during one render, and the budget they spend."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.limits import LimitError
from statusline_theme.render.spans import Styled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.colors import Palette
    from statusline_theme.render.links import LinkPolicy
    from statusline_theme.render.ruler import Ruler

_CHARACTERS_PER_STEP = 4
INFINITY = float("inf")


class Run:
    def __init__(self, theme: dict[str, Any], palette: Palette, ruler: Ruler, links: LinkPolicy) -> None:
        self.theme = theme
        self.palette = palette
        self.ruler = ruler
        self.links = links
        self.steps_left = limits.TEMPLATE_STEPS
        # The last filter or operator that was given the wrong kind of value, with its operands.
        self.mismatch: tuple[str, list[Any]] | None = None

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError(f"the templates take more than {limits.TEMPLATE_STEPS:,} steps")

    def reserve(self, size: float) -> None:
        """Refuse a value of this many characters or items before it is built."""
        if size > limits.VALUE_SIZE:
            raise LimitError(f"a value would be larger than {limits.VALUE_SIZE:,} characters or items")

    def weigh(self, value: Any, depth: int = 0) -> int:
        """The size of a value with everything in it, paid for in steps, since any use of it may visit it all."""
        if isinstance(value, str):
            self.spend(len(value) // _CHARACTERS_PER_STEP + (len(value.spans) if isinstance(value, Styled) else 0))
            return len(value)
        if not isinstance(value, (list, tuple, dict)):
            return 1 + value.bit_length() // 4 if isinstance(value, int) else 1
        if depth > limits.NESTING:
            raise LimitError(f"a value is nested more than {limits.NESTING} deep")
        self.spend(len(value))
        items = (*value, *value.values()) if isinstance(value, dict) else value
        return sum([self.weigh(item, depth + 1) or 1 for item in items])

    def admit(self, value: Any) -> Any:
        """A newly made value: absent if it is nonsense, refused if it is too large."""
        if isinstance(value, float):
            return value if -INFINITY < value < INFINITY else None
        if isinstance(value, int):
            reserve_bits(value.bit_length())
        elif isinstance(value, complex):
            return None
        elif value is not None:
            self.reserve(self.weigh(value))
        return value

    def text(self, value: Any) -> str | None:
        """The value as Jinja prints it; None if any part of it is absent."""
        if isinstance(value, str) or value is None:
            return value
        if isinstance(value, (list, tuple, dict)):
            self.reserve(self.weigh(value))
            if _holds_absent(value):
                return None
        return str(value)


def reserve_bits(bits: float) -> None:
    if bits > limits.NUMBER_BITS:
        raise LimitError(f"a number would be longer than {limits.NUMBER_BITS:,} bits")


def _holds_absent(value: Any) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return any(map(_holds_absent, value)) if isinstance(value, (list, tuple)) else value is None
