"""Measures and cuts text in terminal cells."""

import functools

import wcwidth
from wcwidth.table_grapheme import GRAPHEME_L, GRAPHEME_PREPEND, INCB_LINKER, ISC_INVISIBLE_STACKER, ISC_VIRAMA

from statusline_theme.drawing.spans import joined, sliced, spans_of, styled

_JOINING_RANGES = GRAPHEME_PREPEND + GRAPHEME_L + INCB_LINKER + ISC_VIRAMA + ISC_INVISIBLE_STACKER
_JOINING = frozenset(code for first, last in _JOINING_RANGES for code in range(first, last + 1))
_NON_JOINER = "\u200c"
_JOINER = "\u200d"
# A resident measures the same separators and bars for every call.
_cached_width = functools.lru_cache(maxsize=512)(wcwidth.width)
_LONGEST_CACHED = 400


class Ruler:
    """Measures and cuts clean text. `ambiguous_width` is that of East Asian ambiguous characters."""

    def __init__(self, ambiguous_width: int = 1) -> None:
        self.ambiguous_width = ambiguous_width

    def width(self, text: str) -> int:
        """Return the cells that the text takes."""
        if text.isascii():
            return len(text)
        measure = _cached_width if len(text) <= _LONGEST_CACHED else wcwidth.width
        return measure(text, ambiguous_width=self.ambiguous_width)

    def graphemes(self, text: str) -> list[tuple[str, int]]:
        """Return each user-perceived character, with its width."""
        graphemes = text if text.isascii() else wcwidth.iter_graphemes(text)
        return [(grapheme, self.width(grapheme)) for grapheme in graphemes]

    def cut(self, text: str, cells: int, ellipsis: str = "", keep_end: bool = False) -> str:
        """Return at most `cells` of the text, cut between graphemes. The ellipsis takes its neighbour's style."""
        if self.width(text) <= max(cells, 0):
            return text
        if self.width(ellipsis) > cells:
            ellipsis = ""
        graphemes = self.graphemes(text)
        if keep_end:
            graphemes.reverse()
        room = cells - self.width(ellipsis)
        # These are the lengths, in characters, at which the text can be cut and should fit.
        lengths = [0]
        for grapheme, width in graphemes:
            room -= width
            if room < 0:
                break
            lengths.append(lengths[-1] + len(grapheme))
        # wcwidth measures a few clusters differently from the sum of their graphemes.
        for length in reversed(lengths):
            kept = sliced(text, len(text) - length, len(text)) if keep_end else sliced(text, 0, length)
            neighbour = -1 if kept and not keep_end else 0
            _, style, link = spans_of(kept or text)[neighbour]
            mark = styled([(ellipsis, style, link)])
            result = joined([mark, kept] if keep_end else [kept, mark])
            if self.width(result) <= cells:
                return result
        return ""

    def detached(self, text: str) -> str:
        """Return the text without marks at its ends that would fuse with whatever is drawn next to it."""
        if text.isascii():
            return text
        start = 0
        while start < len(text) and self.width(text[start]) == 0:
            start += 1
        end = len(text.rstrip(_JOINER))
        if (start, end) != (0, len(text)):
            text = sliced(text, start, end)
        return joined([text, _NON_JOINER]) if self._joins_what_follows(text) else text

    def _joins_what_follows(self, text: str) -> bool:
        """Whether the text ends in a character such as a virama, with nothing after that but marks."""
        for character in reversed(text):
            if character == _JOINER or ord(character) in _JOINING:
                return True
            if self.width(character):
                break
        return False
