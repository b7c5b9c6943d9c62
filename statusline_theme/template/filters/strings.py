"""Text"""

from statusline_theme.drawing.links import percent_encoded
from statusline_theme.drawing.spans import each_span
from statusline_theme.template.arithmetic import fill_pattern
from statusline_theme.template.filters import as_text, named
from statusline_theme.template.runtime import Runtime
from statusline_theme.values import Value

_URL_SAFE = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~/"


@named("string")
def string(runtime: Runtime, value: Value) -> str:
    """As text"""
    return as_text(runtime, value)


@named("upper")
def upper(runtime: Runtime, value: Value) -> str:
    """In upper case"""
    return as_text(runtime, value).upper()


@named("lower")
def lower(runtime: Runtime, value: Value) -> str:
    """In lower case"""
    return as_text(runtime, value).lower()


@named("capitalize")
def capitalize(runtime: Runtime, value: Value) -> str:
    """With only its first letter in upper case"""
    return as_text(runtime, value).capitalize()


@named("title")
def title(runtime: Runtime, value: Value) -> str:
    """With each word capitalized"""
    words = [""]
    for character in as_text(runtime, value):
        if character in "-({[<" or character.isspace():
            words += [character, ""]
        else:
            words[-1] += character
    return "".join([word[:1].upper() + word[1:].lower() for word in words])


@named("trim")
def trim(runtime: Runtime, value: Value, chars: str | None = None) -> str:
    """Without spaces, or `chars`, at its ends"""
    return as_text(runtime, value).strip(chars)


@named("center")
def center(runtime: Runtime, value: Value, width: int = 80) -> str:
    """Centred in `width` characters (`pad` counts cells)"""
    runtime.reserve(width)
    return as_text(runtime, value).center(width)


@named("replace")
def replace(runtime: Runtime, value: Value, old: Value, new: Value, count: int = -1) -> str:
    """With `old` replaced by `new`"""
    text = as_text(runtime, value)
    old = as_text(runtime, old)
    new = as_text(runtime, new)
    replacements = text.count(old) if count < 0 else min(count, text.count(old))
    runtime.reserve(len(text) + replacements * (len(new) - len(old)))
    result = text.replace(old, new, count)
    if old and count < 0:
        # Replacing within each span keeps the styles, but misses a match that crosses two.
        by_span = each_span(text, lambda part: part.replace(old, new))
        if by_span == result:
            return by_span
    return result


@named("truncate")
def truncate(
    runtime: Runtime, value: Value, length: int = 255, killwords: bool = False, end: str = "...", leeway: int = 5
) -> str:
    """Cut to `length` characters at a word's end (`shorten` counts cells)"""
    if not isinstance(value, str) or length < len(end) or leeway < 0:
        raise ValueError(length)
    if len(value) <= length + leeway:
        return value
    kept = value[: length - len(end)]
    return (kept if killwords else kept.rsplit(" ", 1)[0]) + end


@named("format")
def formatted(runtime: Runtime, value: Value, *values: Value, **keyed: Value) -> Value:
    """Fill a printf pattern: `"%.1f" | format(cost.credits)`"""
    if values and keyed:
        return None
    return fill_pattern(runtime, as_text(runtime, value), keyed or values)


@named("urlencode")
def urlencode(runtime: Runtime, value: Value) -> str:
    """Escaped for use in a URL"""
    return percent_encoded(as_text(runtime, value), _URL_SAFE)
