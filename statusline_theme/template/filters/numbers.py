"""Numbers and time"""

import math
import time
from collections.abc import Callable

from statusline_theme.template.filters import named
from statusline_theme.template.runtime import Runtime
from statusline_theme.template.strftime import formatted
from statusline_theme.values import Value

DURATION_FORMATS = ("short", "hms")
# Every system's own `strftime` agrees on the bundled themes' clock formats, and is quicker than ours.
_SAME_EVERYWHERE = ("%H:%M", "%a %H:%M")
_UNIT_SECONDS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1}


def number(value: Value) -> float:
    """Return the value if it is a number, and raise TypeError for anything else, booleans included."""
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise TypeError(value)
    return value


def half_up(value: float) -> int:
    """Round to the nearest whole number, with a half going up. Python's `round` goes to the even one."""
    return int((value + 0.5) // 1)


ROUNDINGS: dict[str, Callable[[float], int]] = {"common": half_up, "ceil": math.ceil, "floor": math.floor}


def to_whole(value: float, method: str) -> int:
    """Round to a whole number by one of `ROUNDINGS`. Raises KeyError for any other method."""
    # The float for a whole result may lie just beside it, as 0.29 * 100 does.
    return ROUNDINGS[method](round(value, 9))


def _to_places(value: float, places: int, method: str) -> float:
    """Round down or up to this many decimals. With the method "common", the value is left for `_fixed` to round."""
    if method == "common":
        return value
    scale = 10.0**places
    return to_whole(value * scale, method) / scale


def _fixed(value: float, places: int) -> str:
    """Return a number as text with this many decimals, and with no minus sign if that shows zero."""
    # The nudge rounds a half up even where the float for it lies just below.
    digits = f"{abs(value) * (1 + 1e-14):.{places}f}"
    return f"-{digits}" if value < 0 and float(digits) else digits


@named("pct")
def pct(runtime: Runtime, value: Value, places: int = 0, round: str = "common") -> str:
    """A percentage: `22.5` → `23%`, or with one place, `22.5%`. [Rounds](#rounding) half up"""
    runtime.reserve(places)
    percent = _to_places(number(value), places, round)
    return f"{_fixed(percent, places) if places else half_up(percent)}%"


@named("tokens")
def tokens(runtime: Runtime, value: float, places: int | None = None, round: str = "common", units: str = "kMB") -> str:
    """A count in four cells: `950`, `1.2k`, `42k`, `1.0M`; or to `places` decimals, in your `units`: `42.0K`"""
    runtime.reserve(places or 0)
    count = half_up(abs(number(value)))
    text = str(count)
    for size, unit in zip((10**3, 10**6, 10**9), units, strict=False):
        # A unit takes over where the one below it would round to 1000.
        in_unit_below = count * 1000 / size
        if places is not None:
            if float(_fixed(_to_places(in_unit_below, places, round), places)) >= 1000:
                text = _fixed(_to_places(count / size, places, round), places) + unit
        elif to_whole(in_unit_below, round) >= 1000:
            tenths = to_whole(count * 10 / size, round)
            text = f"{tenths // 10}.{tenths % 10}{unit}" if tenths < 100 else f"{to_whole(count / size, round)}{unit}"
    return f"-{text}" if value < 0 and count else text


@named("thousands")
def thousands(runtime: Runtime, value: Value, separator: str = ",") -> str:
    """A whole number with its digits grouped: `74000` → `74,000`"""
    text = f"{half_up(number(value)):,}"
    runtime.reserve(len(text) * len(separator))
    return text.replace(",", separator)


@named("money")
def money(runtime: Runtime, value: float, places: int = 2) -> str:
    """Dollars: `0.4213` → `$0.42`"""
    runtime.reserve(places)
    return f"${_fixed(number(value), places)}".replace("$-", "-$")


@named("duration")
def duration(runtime: Runtime, value: float, format: str = "short") -> str | None:
    """Seconds as `45s`, `4m`, `1h07m` or `1d16h`; with `"hms"`, as `00:17:34`"""
    return format_duration(value, format) if number(value) >= 0 and format in DURATION_FORMATS else None


def format_duration(value: float, format: str = "short") -> str:
    """Return seconds as `45s`, `4m`, `1h07m` or `1d16h` or, in the format "hms", as `00:17:34`."""
    minutes, seconds = divmod(int(value), 60)
    hours, minutes = divmod(minutes, 60)
    if format == "hms":
        return f"{hours:02}:{minutes:02}:{seconds:02}"
    if hours >= 24:
        return f"{hours // 24}d{hours % 24}h"
    if hours:
        return f"{hours}h{minutes:02}m"
    return f"{minutes}m" if minutes else f"{seconds}s"


@named("in_units")
def in_units(runtime: Runtime, value: Value, units: str = "d h m", most: int | None = None, pad: int = 0) -> str | None:
    """Seconds in [your own units](#units): `"hr min"` → `1hr 7min`, `"hm"` → `1h7m`, or with `pad=2`, `1h07m`"""
    runtime.spend(len(units))
    runtime.reserve(pad * len(units))
    is_letters = all(letter in _UNIT_SECONDS for letter in units)
    gap = "" if is_letters else " "
    names = list(units) if is_letters else units.split()
    left = int(number(value))
    parts: list[str] = []
    for name in names:
        count, left = divmod(left, _UNIT_SECONDS[name[0]])
        if parts and pad:
            parts.append(f"{count:0{pad}}{name}")
        elif count:
            parts.append(f"{count}{name}")
        elif parts:
            # A zero after the first unit is not shown, but counts towards `most`.
            parts.append("")
    if number(value) < 0:
        return None
    return gap.join(filter(None, parts[:most])) or f"0{names[-1]}"


@named("clock")
def clock(runtime: Runtime, value: Value, format: str = "%H:%M") -> str | None:
    """Epoch seconds in the local time zone, by a `strftime` format: glibc's on every system, with English names"""
    runtime.spend(str.count(format, "%"))  # This raises TypeError, and so gives absent, for a format that is no text.
    try:
        if format in _SAME_EVERYWHERE:
            return time.strftime(format, time.localtime(number(value)))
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
    # Adding zero refuses text and lists, which the multiplication would repeat.
    scaled = (value + 0) * 10**precision
    by_method = {"floor": int(scaled // 1), "ceil": -int(-scaled // 1)}
    return float(by_method[method] / 10**precision)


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
