"""What templates draw with, and the budget that they may spend on one line."""

from statusline_theme import limits
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.segments import Mismatch
from statusline_theme.drawing.spans import Styled
from statusline_theme.limits import LimitError
from statusline_theme.values import Value

_CHARACTERS_PER_STEP = 4
INFINITY = float("inf")


class Runtime:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.steps_left = limits.TEMPLATE_STEPS
        # The last filter or operator that was given the wrong kind of value, with its operands.
        self.mismatch: Mismatch | None = None

    def note_mismatch(self, operation: str, operands: list[Value]) -> None:
        """For a TypeError, unless data that is merely absent explains it: an item of a list, or a field of an item."""
        names = [operand for operand in operands if isinstance(operand, str) and operand.isidentifier()]
        items = [item for operand in operands if isinstance(operand, (list, tuple)) for item in operand]
        lacks_field = any(name not in item for item in items if isinstance(item, dict) for name in names)
        if None not in operands and None not in items and not lacks_field:
            self.mismatch = operation, operands

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError(f"the templates take more than {limits.TEMPLATE_STEPS:,} steps")

    def reserve(self, size: float) -> None:
        """Refuse a value of this many characters or items before it is built."""
        if size > limits.VALUE_SIZE:
            raise LimitError(f"a value would be larger than {limits.VALUE_SIZE:,} characters or items")

    def weigh(self, value: Value, depth: int = 0) -> int:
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

    def admit(self, value: Value | complex) -> Value:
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

    def text(self, value: Value) -> str | None:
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


def _holds_absent(value: Value) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return any(map(_holds_absent, value)) if isinstance(value, (list, tuple)) else value is None
