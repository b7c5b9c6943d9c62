"""Keeps text's styles and links beside it, so that no text is ever read as markup."""

from collections.abc import Callable, Iterable

from statusline_theme.drawing.styles import PLAIN, Style, layered

# A span is a run of text, its style and its link.
Span = tuple[str, Style, str | None]
# This very object stands between a row's two sides if the host is to align them. Most formats show it as a space.
SPACER: Span = (" ", PLAIN, None)

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), 0xFEFF)
_BIDI_CONTROLS = (0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x2070))
# This table for `str.translate` deletes the controls, but makes a space of a tab or a line or paragraph separator.
_UNSAFE: dict[int, str | None] = dict.fromkeys((*_CONTROLS, *_BIDI_CONTROLS))
_UNSAFE.update({0x09: " ", 0x2028: " ", 0x2029: " "})


class Styled(str):
    """A string that remembers its spans. Whatever knows nothing of spans sees just the text."""

    spans: list[Span]


def styled(spans: list[Span]) -> Styled:
    """Return the spans' text as a string that remembers them."""
    text = Styled(text_of(spans))
    text.spans = [span for span in spans if span[0]]
    return text


def spans_of(text: str) -> list[Span]:
    """Return a string's spans. An ordinary string is one plain span."""
    return text.spans if isinstance(text, Styled) else [(text, PLAIN, None)]


def text_of(spans: Iterable[Span]) -> str:
    """Return the spans' text without styles."""
    return "".join([span[0] for span in spans])


def joined(parts: list[str]) -> str:
    """Concatenate strings, keeping their styles."""
    if Styled not in map(type, parts):
        return "".join(parts)
    return styled([span for part in parts for span in spans_of(part)])


def under(spans: list[Span], style: Style, link: str | None = None) -> list[Span]:
    """Return the spans with a style and a link beneath their own."""
    return [(text, layered(style, own), own_link or link) for text, own, own_link in spans]


def sliced(text: str, start: int, stop: int) -> str:
    """Return `text[start:stop]`, keeping its styles. Neither index may be negative."""
    if not isinstance(text, Styled):
        return text[start:stop]
    spans = []
    offset = 0
    for part, style, link in text.spans:
        kept = part[max(start - offset, 0) : max(stop - offset, 0)]
        if kept:
            spans.append((kept, style, link))
        offset += len(part)
    return styled(spans)


def each_span(text: str, change: Callable[[str], str]) -> str:
    """Return the text with `change` applied to each of its spans, keeping their styles."""
    if not isinstance(text, Styled):
        return change(text)
    return styled([(change(part), style, link) for part, style, link in text.spans])


def restyled(source: Styled, result: str) -> str:
    """Return the result of a plain string operation with the styles of its source, as far as they can be matched."""
    start = source.find(result)
    if start >= 0:
        return sliced(source, start, start + len(result))
    start = result.find(source)
    if source and start >= 0:
        return joined([result[:start], source, result[start + len(source) :]])
    # Neither holds the other, so each span keeps its length, and the last takes what is left.
    spans = []
    offset = 0
    for number, (part, style, link) in enumerate(source.spans, 1):
        end = len(result) if number == len(source.spans) else offset + len(part)
        spans.append((result[offset:end], style, link))
        offset = end
    return styled(spans) if spans else result


def clean(text: str) -> str:
    """Return the text as one harmless row: no control, bidi or surrogate characters, and a space for a line break."""
    if text.isprintable():
        return text
    if "\n" in text:
        # White space at an end is dropped only if it has a line break in it.
        kept = text.strip()
        start = text.find(kept)
        end = start + len(kept)
        if "\n" not in text[:start]:
            start = 0
        if "\n" not in text[end:]:
            end = len(text)
        text = sliced(text, start, end)
    return each_span(text, _clean_part)


def _clean_part(text: str) -> str:
    """Return one span's text on one line, without unsafe characters and with `?` for a surrogate."""
    if "\n" in text:
        first, *middle, last = text.split("\n")
        text = " ".join([first.rstrip(), *filter(None, map(str.strip, middle)), last.lstrip()])
    return text.translate(_UNSAFE).encode(errors="replace").decode()
