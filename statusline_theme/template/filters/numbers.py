"""Numbers and time"""

from __future__ import annotations

import time

from statusline_theme.template.filters import named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.template.runtime import Runtime
    from statusline_theme.values import Value

DURATION_FORMATS = ("short", "hms")
# The bundled themes' clock formats, for which a render is spared an import.
_SAME_EVERYWHERE = ("%H:%M", "%a %H:%M")


def number(value: Value) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise TypeError(value)
    return value


def half_up(value: float) -> int:
    return int((value + 0.5) // 1)


@named("pct")
def pct(runtime: Runtime, value: Value) -> str:
    """A whole percentage, rounded half up: `22.5` → `23%`"""
    return f"{half_up(number(value))}%"


@named("tokens")
def tokens(runtime: Runtime, value: float) -> str:
    """A count in four cells: `950`, `1.2k`, `42k`, `357k`, `1.0M`"""
    count = half_up(abs(number(value)))
    text = str(count)
    for size, unit in ((10**3, "k"), (10**6, "M"), (10**9, "B")):
        if count * 2000 >= size * 1999:
            tenths = (count * 20 + size) // (size * 2)
            text = (
                f"{tenths // 10}.{tenths % 10}{unit}" if tenths < 100 else f"{(count * 2 + size) // (size * 2)}{unit}"
            )
    return f"-{text}" if value < 0 and count else text


@named("money")
def money(runtime: Runtime, value: float, places: int = 2) -> str:
    """Dollars: `0.4213` → `$0.42`"""
    runtime.reserve(places)
    # The nudge rounds a half up even where the float for it lies just below.
    amount = f"{abs(number(value)) * (1 + 1e-14):.{places}f}"
    return f"-${amount}" if value < 0 and float(amount) else f"${amount}"


@named("duration")
def duration(runtime: Runtime, value: float, format: str = "short") -> str | None:
    """Seconds as `45s`, `4m`, `1h07m` or `1d16h`; with `"hms"`, as `00:17:34`"""
    return format_duration(value, format) if number(value) >= 0 and format in DURATION_FORMATS else None


def format_duration(value: float, format: str = "short") -> str:
    minutes, seconds = divmod(int(value), 60)
    hours, minutes = divmod(minutes, 60)
    if format == "hms":
        return f"{hours:02}:{minutes:02}:{seconds:02}"
    if hours >= 24:
        return f"{hours // 24}d{hours % 24}h"
    return f"{hours}h{minutes:02}m" if hours else f"{minutes}m" if minutes else f"{seconds}s"


@named("clock")
def clock(runtime: Runtime, value: Value, format: str = "%H:%M") -> str | None:
    """Epoch seconds in the local time zone, by a `strftime` format: glibc's on every system, with English names"""
    runtime.spend(format.count("%"))
    try:
        if format in _SAME_EVERYWHERE:
            return time.strftime(format, time.localtime(number(value)))
        from statusline_theme.template.strftime import formatted

        return formatted(format, number(value), runtime.reserve)
    except OSError:
        return None


@named("abs")
def absolute(runtime: Runtime, value: float) -> float:
    """Without its sign"""
    return abs(value)


@named("round")
def rounded(runtime: Runtime, value: float, precision: int = 0, method: str = "common") -> Value:
    """To `precision` decimals; `method` may be `"ceil"` or `"floor"`"""
    runtime.reserve(abs(precision) * 64)
    if method == "common":
        return round(value, precision)
    scaled = (value + 0) * 10**precision
    return float({"floor": int(scaled // 1), "ceil": -int(-scaled // 1)}[method] / 10**precision)


@named("int")
def integer(runtime: Runtime, value: float | str, default: int = 0, base: int = 10) -> int:
    """As a whole number; `default` for text that is not one"""
    try:
        return int(value, base) if isinstance(value, str) else int(value)
    except (TypeError, ValueError):
        try:
            return int(float(value))
        except (TypeError, ValueError, OverflowError):
            return default


@named("float")
def floating(runtime: Runtime, value: float | str, default: float = 0.0) -> float:
    """As a decimal number; `default` for text that is not one"""
    try:
        return float(value)
    except (TypeError, ValueError):
        return default
