"""What the ruler learns from wcwidth, once."""

import re

import wcwidth
from wcwidth import table_grapheme as graphemes
from wcwidth.table_ambiguous import AMBIGUOUS_EASTASIAN
from wcwidth.table_wide import WIDE_EASTASIAN
from wcwidth.table_zero import ZERO_WIDTH

from statusline_theme.drawing import AMBIGUOUS, JOINS_BACK, JOINS_BOTH, WIDE
from statusline_theme.system import files

# The first character of each range of one kind, and that kind. A string loads faster than numbers do.
Table = tuple[str, bytes]
# The width of a cluster, and its graphemes with theirs.
Measure = tuple[int, tuple[tuple[str, int], ...]]

_SKIN_TONES = ((0x1F3FB, 0x1F3FF),)


def tabulate() -> Table:
    version = wcwidth.list_versions()[-1]
    layers = [
        (AMBIGUOUS, AMBIGUOUS_EASTASIAN[version]),
        (WIDE, WIDE_EASTASIAN[version]),
        (JOINS_BACK, ZERO_WIDTH[version] + _SKIN_TONES + graphemes.GRAPHEME_REGIONAL_INDICATOR),
        (JOINS_BACK, graphemes.GRAPHEME_EXTEND + graphemes.GRAPHEME_SPACINGMARK),
        (JOINS_BACK, graphemes.GRAPHEME_V + graphemes.GRAPHEME_T),
        (JOINS_BOTH, graphemes.GRAPHEME_ZWJ + graphemes.GRAPHEME_PREPEND + graphemes.GRAPHEME_L),
        (JOINS_BOTH, graphemes.INCB_LINKER + graphemes.ISC_VIRAMA + graphemes.ISC_INVISIBLE_STACKER),
    ]
    kinds = bytearray(0x110000)
    for kind, ranges in layers:
        for first, last in ranges:
            kinds[first : last + 1] = bytes([kind]) * (last + 1 - first)
    starts = tuple(run.start() for run in re.finditer(rb"\0+|\x01+|\x02+|\x03+|\x04+", kinds))
    return "".join(map(chr, starts)), bytes(kinds[start] for start in starts)


def measure(cluster: str, ambiguous_width: int) -> Measure:
    def width(text: str) -> int:
        return wcwidth.width(text, ambiguous_width=ambiguous_width)

    return width(cluster), tuple((grapheme, width(grapheme)) for grapheme in wcwidth.iter_graphemes(cluster))


def stamps() -> files.Stamps:
    return {path: files.stamp(path) for path in (__file__, wcwidth.__file__)}
