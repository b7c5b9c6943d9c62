"""Text with its styles and links kept beside it, so that no text is ever read as markup."""

from collections.abc import Callable, Iterable

from statusline_theme.drawing.styles import PLAIN, Style, layered

# Text, style, link.
Span = tuple[str, Style, str | None]

_UNSAFE: dict[int, str | None] = {}


class Styled(str):
    """A string that remembers its spans. Whatever knows nothing of spans sees just the text."""

    spans: list[Span]


def styled(spans: list[Span]) -> Styled:
    text = Styled(text_of(spans))
    text.spans = [span for span in spans if span[0]]
    return text


def spans_of(text: str) -> list[Span]:
    return text.spans if isinstance(text, Styled) else [(text, PLAIN, None)]


def text_of(spans: Iterable[Span]) -> str:
    return "".join([span[0] for span in spans])


def joined(parts: list[str]) -> str:
    if Styled not in map(type, parts):
        return "".join(parts)
    return styled([span for part in parts for span in spans_of(part)])


def under(spans: list[Span], style: Style, link: str | None = None) -> list[Span]:
    """The spans with a style and a link beneath their own."""
    return [(text, layered(style, own), own_link or link) for text, own, own_link in spans]


def sliced(text: str, start: int, stop: int) -> str:
    if not isinstance(text, Styled):
        return text[start:stop]
    spans, offset = [], 0
    for part, style, link in text.spans:
        if kept := part[max(start - offset, 0) : max(stop - offset, 0)]:
            spans.append((kept, style, link))
        offset += len(part)
    return styled(spans)


def each_span(text: str, change: Callable[[str], str]) -> str:
    if not isinstance(text, Styled):
        return change(text)
    return styled([(change(part), style, link) for part, style, link in text.spans])


def restyled(source: Styled, result: str) -> str:
    """The result of a plain string operation, with the styles of its source as far as they can be matched."""
    if (start := source.find(result)) >= 0:
        return sliced(source, start, start + len(result))
    if source and (start := result.find(source)) >= 0:
        return joined([result[:start], source, result[start + len(source) :]])
    spans, offset = [], 0
    for number, (part, style, link) in enumerate(source.spans, 1):
        end = len(result) if number == len(source.spans) else offset + len(part)
        spans.append((result[offset:end], style, link))
        offset = end
    return styled(spans) if spans else result


def clean(text: str) -> str:
    """The text as one harmless row: no control, bidi or surrogate characters, and a space for each line break."""
    if text.isprintable():
        return text
    if "\n" in text:
        kept = text.strip()
        start = text.find(kept)
        end = start + len(kept)
        text = sliced(text, start if "\n" in text[:start] else 0, end if "\n" in text[end:] else len(text))
    return each_span(text, _clean_part)


def _clean_part(text: str) -> str:
    if not _UNSAFE:
        bidi = (0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x2070))
        _UNSAFE.update(dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), *bidi, 0xFEFF)))
        _UNSAFE.update(dict.fromkeys((0x09, 0x2028, 0x2029), " "))
    if "\n" in text:
        first, *middle, last = text.split("\n")
        text = " ".join([first.rstrip(), *filter(None, map(str.strip, middle)), last.lstrip()])
    return text.translate(_UNSAFE).encode(errors="replace").decode()
