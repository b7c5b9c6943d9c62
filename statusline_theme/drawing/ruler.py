"""Widths in terminal cells, equal to `wcwidth.width` without the cost of importing it."""

from __future__ import annotations

from statusline_theme.drawing import AMBIGUOUS, JOINS_BACK, JOINS_BOTH, NARROW, WIDE
from statusline_theme.drawing.spans import joined, sliced, spans_of, styled
from statusline_theme.system import derived, files, load_site_packages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.drawing.width_table import Measure, Table
    from statusline_theme.system.environment import Environment

_REMEMBERED_CLUSTERS = 1000


def _tabulate(environment: Environment) -> tuple[Table, files.Stamps]:
    load_site_packages()
    from statusline_theme.drawing import width_table

    return width_table.tabulate(), width_table.stamps()


class Ruler:
    """Measures and cuts clean text."""

    # The same for every ruler.
    _table: Table | None = None

    def __init__(self, environment: Environment, ambiguous_width: int = 1) -> None:
        self._environment = environment
        self._ambiguous_width = ambiguous_width
        self._cells = (1, 2, ambiguous_width)
        self._kinds: dict[str, int] = {}
        self._clusters: dict[str, Measure] | None = None

    def width(self, text: str) -> int:
        if text.isascii():
            return len(text)
        kinds = self._kinds_of(text)
        if max(kinds) < JOINS_BACK:
            return len(text) + kinds.count(WIDE) + kinds.count(AMBIGUOUS) * (self._ambiguous_width - 1)
        return sum([width for width, _ in self._measures(text, kinds)])

    def graphemes(self, text: str) -> list[tuple[str, int]]:
        """Each user-perceived character, with its width."""
        if text.isascii():
            return [(character, 1) for character in text]
        return [grapheme for _, graphemes in self._measures(text, self._kinds_of(text)) for grapheme in graphemes]

    def cut(self, text: str, cells: int, ellipsis: str = "", keep_end: bool = False) -> str:
        """At most `cells` of the text, cut between graphemes. The ellipsis takes the style of its neighbour."""
        if self.width(text) <= max(cells, 0):
            return text
        if self.width(ellipsis) > cells:
            ellipsis = ""
        graphemes = self.graphemes(text)
        room, lengths = cells - self.width(ellipsis), [0]
        for grapheme, width in reversed(graphemes) if keep_end else graphemes:
            room -= width
            if room < 0:
                break
            lengths.append(lengths[-1] + len(grapheme))
        # wcwidth measures a few clusters differently from the sum of their graphemes.
        for length in reversed(lengths):
            kept = sliced(text, len(text) - length, len(text)) if keep_end else sliced(text, 0, length)
            _, style, link = spans_of(kept or text)[-1 if kept and not keep_end else 0]
            mark = styled([(ellipsis, style, link)])
            result = joined([mark, kept] if keep_end else [kept, mark])
            if self.width(result) <= cells:
                return result
        return ""

    def detached(self, text: str) -> str:
        """The text without marks at its ends that would fuse with whatever is drawn next to it."""
        if text.isascii() or max(self._kinds_of(text[0] + text[-1])) < JOINS_BACK:
            return text
        start = 0
        while start < len(text) and self.width(text[start]) == 0:
            start += 1
        text = sliced(text, start, len(text.rstrip("\u200d")))
        # A final virama would join the separator, unless a non-joiner follows it.
        last = next((kind for kind in reversed(self._kinds_of(text)) if kind != JOINS_BACK), NARROW)
        return joined([text, "\u200c"]) if last == JOINS_BOTH else text

    def _kinds_of(self, text: str) -> list[int]:
        kinds = self._kinds
        for character in set(text).difference(kinds):
            kinds[character] = NARROW if character < "\x7f" else self._look_up(character)
        return [kinds[character] for character in text]

    def _look_up(self, character: str) -> int:
        starts, kinds = Ruler._table = Ruler._table or derived.cached(self._environment, ("widths",), _tabulate)
        low, high = 0, len(starts)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if starts[middle] <= character else (low, middle)
        return kinds[low]

    def _measures(self, text: str, kinds: list[int]) -> list[Measure]:
        """Split the text wherever the table is sure that nothing joins, and ask wcwidth about the rest."""
        starts, reaching = [], False
        for index, kind in enumerate(kinds):
            if index == 0 or (kind < JOINS_BACK and not reaching):
                starts.append(index)
            reaching = kind == JOINS_BOTH or (reaching and kind == JOINS_BACK)
        runs = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
        measures = self._measured({run for run in runs if len(run) > 1 or self._kinds[run] >= JOINS_BACK})
        for run in set(runs).difference(measures):
            width = self._cells[self._kinds[run]]
            measures[run] = width, ((run, width),)
        return [measures[run] for run in runs]

    def _measured(self, clusters: set[str]) -> dict[str, Measure]:
        if not clusters:
            return {}
        key = ("clusters", self._ambiguous_width)
        if self._clusters is None:
            self._clusters = derived.recall(self._environment, key) or {}
        known = self._clusters
        if new := clusters.difference(known):
            load_site_packages()
            from statusline_theme.drawing import width_table

            known.update({cluster: width_table.measure(cluster, self._ambiguous_width) for cluster in new})
            newest = [item for item in known.items() if len(item[0]) <= 64][-_REMEMBERED_CLUSTERS:]
            derived.remember(self._environment, key, dict(newest), width_table.stamps())
        return {cluster: known[cluster] for cluster in clusters}
