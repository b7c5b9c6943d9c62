"""What `check` finds beyond compile errors: things that compile, but will not look as the author hopes."""

import re
from itertools import product

from statusline_theme import hosts
from statusline_theme.authoring import needs
from statusline_theme.authoring.claims import false_claims
from statusline_theme.authoring.explain import mismatch_in
from statusline_theme.compiler import keys
from statusline_theme.compiler.diagnostics import Problems, closest, quoted
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.doubts import fraction_doubt
from statusline_theme.compiler.layout import Layout, Segment
from statusline_theme.compiler.library import THEMES, is_bundled
from statusline_theme.compiler.lower import Findings, is_literal
from statusline_theme.compiler.shapes import misplaced
from statusline_theme.compiler.theme import BLANK, Compiled, compile_theme
from statusline_theme.fields.table import FIELDS
from statusline_theme.limits import LimitError
from statusline_theme.pipeline.settings import Settings
from statusline_theme.preview.scenarios import scenarios, senders
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.colors import READABLE, VISIBLE, Palette, contrast, is_terminals_own
from statusline_theme.render.links import FREE_ADDRESSES, host_of
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.segments import Piece

_UNEVEN_GLYPHS = {
    "a joined emoji": "\\S\ufe0f?[\U0001f3fb-\U0001f3ff]?(?:\u200d[\u2190-\U0001faff]\ufe0f?)+",
    "an emoji with a variation selector": "\\S[\ufe0e\ufe0f]",
    "an emoji with a skin tone": "\\S[\U0001f3fb-\U0001f3ff]",
    "a flag": "[\U0001f1e6-\U0001f1ff]{2}",
}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


class Lint:
    """Only the author's own files get warnings, and a bundled theme when it is the one being checked."""

    def __init__(self, compiled: Compiled, layout: Layout, settings: Settings) -> None:
        self._compiled = compiled
        self._layout = layout
        self._settings = settings
        self._problems: Problems = compiled.loader.problems
        self._own = [node for node in compiled.lineage if node is compiled.lineage[-1] or not is_bundled(node.document)]

    def run(self) -> None:
        for root in self._own:
            self._misplaced_keys(root)
            self._glyphs(root)
        self._near_misses()
        for segment in self._layout.segments.values():
            self._hosts(segment)
            self._steps(segment)
            for source, at, field in false_claims(segment):
                hint = f'add when = "{field} is defined" to the segment, or test for that first'
                self._warn(source, f"this 'else' also shows when {quoted(field)} is merely absent", hint, at)
        findings = [*self._layout.row_findings, *(f for s in self._layout.segments.values() for f in s.findings)]
        for found in findings:
            for doubt in found.doubts:
                self._warn(found.source, *doubt)
        self._grants(findings)
        self._idle_hides()
        self._contrast()
        if not self._compiled.failed:
            if self._compiled.is_blank:
                self._warn(self._own[-1], *BLANK)
            self._trial()

    def _warn(self, node: Node, message: str, hint: str, at: int | None = None, on_key: bool = False) -> None:
        if any(node.document is root.document for root in self._own):
            self._problems.warn(node, message, hint, at=at, on_key=on_key)

    def _misplaced_keys(self, root: Node) -> None:
        for table in ("vars", "icons"):
            for key, node in root.table(table).items() if root.setting(table) else ():
                if key in keys.THEME.keys and key not in self._mentioned(table):
                    self._warn(node, *misplaced(key, node), on_key=True)

    def _near_misses(self) -> None:
        """A new name that nothing uses, and that is close to an inherited one."""
        assert self._compiled.tree and self._compiled.colors
        text = "\n".join(node.document.text for node in self._compiled.lineage)
        stock = compile_theme(THEMES.root, {"palette": self._compiled.data["palette"]}).data
        for root, table in product(self._own, ("vars", "colors", "icons", "segment")):
            own = root.table(table) if root.setting(table) else {}
            everyone = self._compiled.data.get(table) or self._compiled.tree.table(table)
            if table == "colors":
                everyone = self._compiled.colors.definitions
            for name, node in list(own.items())[:100]:
                unused = len(re.findall(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)) == 1
                if unused and name not in stock.get(table, ()) and (match := closest(name, everyone.keys() - own)):
                    self._warn(node, f"nothing uses {quoted(name)}", f"did you mean {quoted(match)}?", on_key=True)

    def _idle_hides(self) -> None:
        """A parent's `hide` is left alone, since it may have a job in the parent's own rows."""
        assert self._compiled.tree
        defined = self._compiled.tree.table("segment")
        shown = [name for name in self._layout.used["line"] if name in defined]
        for name, node in self._layout.hidden.items():
            if node.document is self._own[-1].document and name in defined and name not in self._layout.left_out:
                hint = f"remove it, or name one of {', '.join(shown)}" if shown else "remove it"
                self._warn(node, f"this hides nothing, because no row holds {quoted(name)}", hint)

    def _steps(self, segment: Segment) -> None:
        steps, style = segment.node.table("thresholds"), segment.node.get("style")
        # The type of an `item` is not always known, but its field's name tells.
        if segment.data["percent"] or re.fullmatch(r"item\.(percent|remaining)", segment.node.setting("value", "")):
            for step in steps.values():
                if doubt := fraction_doubt(step.value):
                    self._warn(step, *doubt)
        ladder = [steps[level] for level in ("ok", "warn", "danger") if level in steps]
        if len(ladder) == 3 and ladder[1] is not sorted(ladder, key=lambda step: step.value)[1]:
            found = ", ".join(f"{step.path[-1]} = {step.value}" for step in ladder)
            for step in [step for step in ladder if not is_bundled(step.document)][:1]:
                self._warn(step, f"the thresholds are out of order: {found}", "set all that have to move")
        lowest = min(steps.values(), key=lambda step: step.value, default=None)
        if style and segment.data["style"][0] and lowest and lowest.value == 0 and is_bundled(lowest.document):
            message = f"this colour never shows, because the threshold {lowest.path[-1]} = 0 goes on top"
            self._warn(style, message, f"add thresholds = {{ {lowest.path[-1]} = false }}")

    def _mentioned(self, table: str) -> set[str]:
        used = {name for root in self._own for name in re.findall(rf"\b{table}\.(\w+)", root.document.text)}
        return used | ({"separator"} if table == "icons" else set())

    def _glyphs(self, node: Node) -> None:
        if not isinstance(node.value, str):
            children = node.value.values() if isinstance(node.value, dict) else node.value
            for child in children if isinstance(node.value, dict | list) else ():
                self._glyphs(child)
            return
        if node.path[0] in ("name", "description", "author"):
            return
        for kind, pattern in _UNEVEN_GLYPHS.items():
            if match := re.search(pattern, node.value):
                message = f"terminals disagree on the width of {match[0]} ({kind})"
                self._warn(node, message, "an emoji of one code point is two cells everywhere", match.start())
                break
        if (escape := node.value.find("\x1b")) >= 0:
            self._warn(node, "escape codes are removed", "use the `style` key or filter", escape)
        if self._compiled.data["glyphs"] != "nerd" and (match := _PRIVATE_USE.search(node.value)):
            self._warn(node, "this glyph needs a patched font", 'set glyphs = "nerd", or use another', match.start())

    def _hosts(self, segment: Segment) -> None:
        if segment.node.get("missing") or any(
            segment.data["name"] in self._layout.used[s] for s in ("subagents", "title")
        ):
            return
        seen = set()
        for found in segment.findings:
            for name, at in found.reads.items():
                sent_by = senders().get(name, [])
                if (
                    name in FIELDS
                    and not FIELDS[name].local
                    and sent_by != hosts.names()
                    and tuple(sent_by) not in seen
                ):
                    seen.add(tuple(sent_by))
                    message = f"{quoted(name)} is sent only by {', '.join(sent_by)}"
                    self._warn(
                        found.source, message, "elsewhere it is absent; `missing` can show something instead", at
                    )

    def _grants(self, findings: list[Findings]) -> None:
        warned = set()
        for need in needs.fields_read(findings, self._settings):
            if need.grant and (need.what, need.source.document) not in warned:
                warned.add((need.what, need.source.document))
                self._warn(
                    need.source, f"{quoted(need.what)} is absent until granted", f"config: {need.grant}", need.at
                )
        urls = [url for found in findings for url, _ in found.links]
        for url, need in zip(urls, needs.links(findings, self._layout, self._settings), strict=True):
            if need.grant and is_literal(url):
                message = (
                    f"a theme gets {FREE_ADDRESSES} literal addresses without a grant, "
                    "so this one shows unlinked unless it is on the repository's host"
                )
                self._warn(need.source, message, f"config: {need.grant}", need.at)
            elif need.grant:
                message = f"this links to {need.what}, so it shows unlinked unless that is the repository's host"
                self._warn(need.source, message, f"config: {need.grant}", need.at)
            elif is_literal(url) and not host_of(need.what.strip()):
                self._warn(need.source, "only https:// addresses become links", "this text shows unlinked", need.at)

    def _contrast(self) -> None:
        assert self._compiled.colors
        palette = Palette(self._compiled.data["colors"])
        for (foreground, fill, _, _), node, at in self._compiled.colors.styles:
            if not foreground or (not fill and self._compiled.data["look"] != "plain"):
                continue
            ink, ground = palette.resolve(foreground), palette.resolve(fill or "background")
            least = READABLE if fill else VISIBLE
            if ink is None or ground is None or (not fill and is_terminals_own(ink)):
                continue
            if (ratio := contrast(ink, ground)) < least:
                message = f"low contrast: {foreground} on {fill or 'the background'} is {ratio:.1f}:1"
                self._warn(node, message, f"aim for {least}:1 or more", at)

    def _trial(self) -> None:
        """Draw every scenario, which shows limits and the order of forms."""
        ruler, warned = Ruler(), set()
        for scenario in scenarios().values():
            canvas = Canvas(self._compiled.data, scenario.fields, ruler)
            try:
                canvas.draw(120, "title")
                scenario.draw(canvas, 120)
            except LimitError as error:
                path, key_path = error.args[1]
                document = next(root.document for root in self._compiled.lineage if root.document.path == path)
                self._problems.error(Node(None, document, key_path), error.args[0])
                return
            for piece in (piece for row in canvas.rows for piece in row.all_pieces):
                if piece.segment["name"] not in warned and (self._grows(piece) or self._mismatches(piece)):
                    warned.add(piece.segment["name"])

    def _source_of(self, piece: Piece, form_number: int) -> Node:
        return self._layout.segments[piece.segment["name"]].node.array("text")[form_number]

    def _mismatches(self, piece: Piece) -> bool:
        findings = self._layout.segments[piece.segment["name"]].findings
        told = piece.mismatch and piece.mismatch[1][0] in ("format", "%") and any(found.doubts for found in findings)
        if piece.mismatch and not told:
            self._warn(self._source_of(piece, piece.mismatch[0]), *mismatch_in(*piece.mismatch[1]))
        return bool(piece.mismatch)

    def _grows(self, piece: Piece) -> bool:
        for before, form in zip(piece.forms, piece.forms[1:], strict=False):
            if form.width > before.width:
                node = self._source_of(piece, form.number)
                message = f"this form is longer than the one before it ({form.width} cells against {before.width})"
                self._warn(node, message, "order the forms from longest to shortest")
                return True
        return False


def lint(compiled: Compiled, settings: Settings) -> None:
    if compiled.layout:
        Lint(compiled, compiled.layout, settings).run()
