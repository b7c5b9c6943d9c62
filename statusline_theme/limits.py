"""Every bound on what a payload, a theme or a render may cost."""

PAYLOAD_BYTES = 4 * 1024 * 1024
PAYLOAD_TEXT = 4096
THEME_BYTES = 256 * 1024
SETTINGS_BYTES = 2 * 1024 * 1024
NESTING = 64
EXTENDS_DEPTH = 16
ROWS = 10
COLUMNS = 10_000
SUBAGENT_ROWS = 2000

TEMPLATE_STEPS = 200_000
VALUE_SIZE = 16_384
NUMBER_BITS = 256

STDIN_SECONDS = 1.2
RENDER_SECONDS = 2.2
# A line is drawn again this often though the host has nothing new, or quickly if it shows what the agent is doing.
USUAL_REFRESH_SECONDS = 10
QUICK_REFRESH_SECONDS = 2

# A place in a theme: the file, and the keys that lead there.
Origin = tuple[str, tuple[str | int, ...]]


class LimitError(Exception):
    """A template asked for more than a render may spend. `origin` is its row or segment."""

    def __init__(self, cause: str, origin: Origin | None = None) -> None:
        super().__init__(cause)
        self.origin = origin
