"""Holds what templates draw with, and bounds the time and memory that they may take for one line."""

from statusline_theme import limits
from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.segments import Mismatch
from statusline_theme.drawing.spans import Styled
from statusline_theme.limits import LimitError
from statusline_theme.values import Value

_CHARACTERS_PER_STEP = 4
INFINITY = float("inf")


class Runtime:
    """The canvas and the remaining budget of steps, which every expression and filter of one line shares."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.steps_left = limits.TEMPLATE_STEPS
        # The last filter or operator that was given the wrong kind of value, with its operands.
        self.mismatch: Mismatch | None = None

    def note_mismatch(self, operation: str, operands: list[Value]) -> None:
        """Record that an operation raised a TypeError for operands of the wrong kind.

        Nothing is recorded if data that is merely absent explains the error: an item of a list, or a field of an item.
        """
        names = [operand for operand in operands if isinstance(operand, str) and operand.isidentifier()]
        items = [item for operand in operands if isinstance(operand, (list, tuple)) for item in operand]
        lacks_field = any(name not in item for item in items if isinstance(item, dict) for name in names)
        if None not in operands and None not in items and not lacks_field:
            self.mismatch = operation, operands

    def spend(self, steps: int) -> None:
        """Take steps from the budget, and raise LimitError if it is used up."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError(f"the templates take more than {limits.TEMPLATE_STEPS:,} steps")

    def reserve(self, size: float) -> None:
        """Raise LimitError if a value of this many characters or items would be too large to build."""
        if size > limits.VALUE_SIZE:
            raise LimitError(f"a value would be larger than {limits.VALUE_SIZE:,} characters or items")

    def weigh(self, value: Value, depth: int = 0) -> int:
        """Return the size of a value with everything in it, and pay for it in steps, as any use may visit it all."""
        if isinstance(value, str):
            spans = len(value.spans) if isinstance(value, Styled) else 0
            self.spend(len(value) // _CHARACTERS_PER_STEP + spans)
            return len(value)
        if not isinstance(value, (list, tuple, dict)):
            return 1 + value.bit_length() // 4 if isinstance(value, int) else 1
        if depth > limits.NESTING:
            raise LimitError(f"a value is nested more than {limits.NESTING} deep")
        self.spend(len(value))
        items = (*value, *value.values()) if isinstance(value, dict) else value
        return sum([self.weigh(item, depth + 1) or 1 for item in items])

    def admit(self, value: Value | complex) -> Value:
        """Return a newly made value, or None if it is infinite or complex. Raises LimitError if it is too large."""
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
        """Return the value as Jinja prints it, or None if any part of it is absent."""
        if isinstance(value, str) or value is None:
            return value
        if isinstance(value, (list, tuple, dict)):
            self.reserve(self.weigh(value))
            if _holds_absent(value):
                return None
        return str(value)


def reserve_bits(bits: float) -> None:
    """Raise LimitError if a whole number of this many bits would be too long to build."""
    if bits > limits.NUMBER_BITS:
        raise LimitError(f"a number would be longer than {limits.NUMBER_BITS:,} bits")


def _holds_absent(value: Value) -> bool:
    """Whether a value is absent, or has anything absent inside it."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return any(map(_holds_absent, value)) if isinstance(value, (list, tuple)) else value is None
