"""The list of segments to add. A search also finds single fields, and offers its text as a segment."""

from functools import cache, partial

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.completion import Completer, hosts_text, known_fields, plain
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import CHANGED, QUIET, words
from statusline_theme.editor.pages.ask import Ask
from statusline_theme.editor.pages.choose import Choose, Option, matching
from statusline_theme.editor.pages.forms import TEMPLATE_HELP
from statusline_theme.editor.rows import Rows
from statusline_theme.editor.samples import segment_sample
from statusline_theme.editor.selection import Selection, new_segment
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.segments import Segments
from statusline_theme.preview.terminal import sound_or_error

# How a field of each kind is printed.
_FILTERS = {"percent": " | pct", "seconds": " | duration", "instant": " | clock", "number": " | round(2)"}


class Add(Choose):
    accept_label = "add"

    def __init__(self, editor: Editor) -> None:
        self._compiled = compiled = sound_or_error(editor.session.compilation())
        self._reference = Segments(editor.session.environment, compiled)
        self._hosts = cache(lambda name: self._reference.entry(name).hosts)
        self._rows, self._after = Selection(editor).rows, editor.place
        self._cells = min(max(editor.viewer.terminal_width - 50, 20), 60)
        # Those of the subagents' rows and of the title have no data in the line.
        stock = compiled.lineage[0]
        elsewhere = [
            node.value for row in ("subagent", "title") for side in stock.table(row).values() for node in side.value
        ]
        names = [name for name in self._reference.names() if name not in elsewhere]
        options = [self._segment(name) for name in sorted(names, key=lambda name: bool(self._rows.place_of(name)))]
        options.append(Option("your own text…", then=partial(self._write, ""), about="Any words, fields and filters"))
        side = "left" if self._after.side == "row" else self._after.side
        super().__init__(editor, f"Add to the {side} of row {self._after.row}", options, typed=self._typed_options)

    def note(self) -> list[Text]:
        item = self.menu.current
        if not item or item.label not in self._reference.names():
            return super().note()
        titles = [hosts.named(name).title for name in self._hosts(item.label)]
        where = "On every host." if len(titles) == len(hosts.names()) else f"On {', '.join(titles)}."
        return [*super().note(), words((where, QUIET))]

    def _segment(self, name: str) -> Option:
        meaning = plain(self._compiled.tree.table("segment")[name].setting("description", ""))
        shown = self._rows.place_of(name)
        moved = f"Already in row {shown.row}; Enter moves it here." if shown else ""
        about = ". ".join(filter(None, [meaning.rstrip("."), moved]))
        return Option(name, partial(self._drawn, name), self._adding(name), self._select, about, tags=meaning)

    def _drawn(self, name: str) -> Text:
        segment = self._compiled.layout.definition(name, self._compiled.tree.table("segment")[name]).segment
        return self._columns(
            segment_sample(self.editor.viewer, self._compiled, segment, self._cells), self._hosts(name)
        )

    def _columns(self, sample: Text, having: list[str]) -> Text:
        sample.truncate(self._cells, overflow="ellipsis")
        host = self.editor.viewer.sample.host
        where = (hosts_text(having, host.name), QUIET) if host.name in having else (f"not on {host.name}", CHANGED)
        return words(sample, " " * (self._cells + 2 - sample.cell_len), where)

    def _typed_options(self, search: str) -> list[Option]:
        fields = []
        for name, entry in known_fields().items():
            if entry.kind not in ("list", "table"):
                text = f"{{{{ {name}{_FILTERS.get(entry.kind, '')} }}}}"
                if entry.kind == "flag":
                    text = f"{{{{ '{name.rpartition('.')[2].replace('_', ' ')}' if {name} }}}}"
                meaning = plain(entry.plain_meaning)
                drawn = partial(self._columns, words(entry.example), entry.hosts)
                fields.append(
                    Option(name, drawn, self._adding(name, text), self._select, f"A field. {meaning}", meaning)
                )
        for name in self.editor.session.settings.grants["commands"]:
            change = self._adding(name, f"{{{{ command['{name}'] }}}}")
            fields.append(Option(f"command.{name}", words(("from your config", QUIET)), change, self._select))
        own = Option("as your own text…", words(search), then=partial(self._write, search))
        return [*matching(fields, search), own]

    def _adding(self, name: str, text: str | None = None) -> Change:
        """With a `text`, a new segment of about this name."""

        def change(document: ThemeDocument) -> None:
            added = name if text is None else new_segment(document, name, text)
            if added in self._compiled.layout.hidden:
                document.add_segment(added)
            rows, after = Rows(document.rows()), self._after
            place = self._rows.place_of(added) or rows.place_of(added)
            if place and place != after:
                rows.remove(place)
                if place[:2] == after[:2] and place.position < after.position:
                    after = after._replace(position=after.position - 1)
            self.trial_place = after if place == self._after else rows.add(added, after)
            rows.write(document, moving=added)

        return change

    def _select(self) -> None:
        self.editor.place = self.trial_place or self._after

    def _write(self, text: str) -> None:
        def adding(typed: str) -> Change:
            if not typed.strip():
                raise UserError("type some text, or press Tab for a field")
            return self._adding("text", typed)

        editor = self.editor
        editor.open(
            Ask(
                editor,
                "Your own text",
                text,
                adding,
                about=TEMPLATE_HELP,
                completer=Completer(editor),
                then=self._select,
            )
        )
