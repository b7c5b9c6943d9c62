"""Text"""

from __future__ import annotations

from statusline_theme.render.filters import as_text, named
from statusline_theme.render.links import percent_encoded
from statusline_theme.render.operators import modulo
from statusline_theme.render.spans import each_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.render.run import Run

_URL_SAFE = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~/"


@named("string")
def string(run: Run, value: Any) -> str:
    """As text"""
    return as_text(run, value)


@named("upper")
def upper(run: Run, value: Any) -> str:
    """In upper case"""
    return as_text(run, value).upper()


@named("lower")
def lower(run: Run, value: Any) -> str:
    """In lower case"""
    return as_text(run, value).lower()


@named("capitalize")
def capitalize(run: Run, value: Any) -> str:
    """With only its first letter in upper case"""
    return as_text(run, value).capitalize()


@named("title")
def title(run: Run, value: Any) -> str:
    """With each word capitalized"""
    words = [""]
    for character in as_text(run, value):
        if character in "-({[<" or character.isspace():
            words += [character, ""]
        else:
            words[-1] += character
    return "".join([word[:1].upper() + word[1:].lower() for word in words])


@named("trim")
def trim(run: Run, value: Any, chars: str | None = None) -> str:
    """Without spaces, or `chars`, at its ends"""
    return as_text(run, value).strip(chars)


@named("center")
def center(run: Run, value: Any, width: int = 80) -> str:
    """Centred in `width` characters (`pad` counts cells)"""
    run.reserve(width)
    return as_text(run, value).center(width)


@named("replace")
def replace(run: Run, value: Any, old: Any, new: Any, count: int = -1) -> str:
    """With `old` replaced by `new`"""
    text, old, new = as_text(run, value), as_text(run, old), as_text(run, new)
    run.reserve(len(text) + (text.count(old) if count < 0 else min(count, text.count(old))) * (len(new) - len(old)))
    result = text.replace(old, new, count)
    if old and count < 0 and (by_span := each_span(text, lambda part: part.replace(old, new))) == result:
        return by_span
    return result


@named("truncate")
def truncate(
    run: Run, value: Any, length: int = 255, killwords: bool = False, end: str = "...", leeway: int = 5
) -> str:
    """Cut to `length` characters at a word's end (`shorten` counts cells)"""
    if not isinstance(value, str) or length < len(end) or leeway < 0:
        raise ValueError(length)
    if len(value) <= length + leeway:
        return value
    kept = value[: length - len(end)]
    return (kept if killwords else kept.rsplit(" ", 1)[0]) + end


@named("format")
def formatted(run: Run, value: Any, *values: Any, **keyed: Any) -> Any:
    """Fill a printf pattern: `"%.1f" | format(cost.credits)`"""
    return None if values and keyed else modulo(run, as_text(run, value), keyed or values)


@named("urlencode")
def urlencode(run: Run, value: Any) -> str:
    """Escaped for use in a URL"""
    return percent_encoded(as_text(run, value), _URL_SAFE)
