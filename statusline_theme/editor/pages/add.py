"""The dialog that adds a segment to a row."""

from functools import cache, partial

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.colors import CHANGED, QUIET
from statusline_theme.editor.completion import Completer, known_fields
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.choose import ChoiceDialog, Option, search_options
from statusline_theme.editor.pages.forms import TEMPLATE_HELP
from statusline_theme.editor.rows import Place, Rows
from statusline_theme.editor.selection import Selection, define_segment
from statusline_theme.editor.thumbnails import segment_thumbnail
from statusline_theme.editor.wording import describe_hosts, without_backticks
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.fields import FieldEntry
from statusline_theme.preview.reference.segments import SegmentReference
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.preview.terminal import valid_theme_or_error

# The filter that prints a field of each kind.
_FILTER_BY_KIND = {"percent": "pct", "seconds": "duration", "instant": "clock", "number": "round(2)"}


class AddSegmentDialog(ChoiceDialog):
    """Lists the segments that can be added after the cursor.

    A search also finds single fields and the user's commands, and offers its own text as a segment.
    """

    accept_label = "add"

    def __init__(self, editor: Editor) -> None:
        self._compiled = valid_theme_or_error(editor.session.compilation())
        self._reference = SegmentReference(editor.session.environment, self._compiled)
        self._hosts_with = cache(lambda name: self._reference.entry(name).hosts)
        self._rows = Selection(editor).rows
        self._after = editor.place
        self._thumbnail_width = min(max(editor.viewer.terminal_width - 50, 20), 60)
        options = [self._segment_option(name) for name in self._segment_names()]
        ask_for_text = partial(self._ask_for_text, "")
        options.append(Option("your own text…", on_accept=ask_for_text, description="Any words, fields and filters"))
        side = "left" if self._after.side == "row" else self._after.side
        title = f"Add to the {side} of row {self._after.row}"
        super().__init__(editor, title, options, extra_options=self._options_for_search)

    def note(self) -> list[Text]:
        """Return the current option's description and, for a segment, the hosts that it works on."""
        item = self.menu.current
        if not item or item.label not in self._reference.names():
            return super().note()
        titles = [hosts.named(name).title for name in self._hosts_with(item.label)]
        where = "On every host." if len(titles) == len(hosts.names()) else f"On {', '.join(titles)}."
        return [*super().note(), styled_text((where, QUIET))]

    def _segment_names(self) -> list[str]:
        """Return the segments to offer, with those that are already in a row last."""
        # The segments of the subagents' rows and of the title have no data in the line.
        base_theme = self._compiled.lineage[0]
        not_for_the_line = []
        for surface in ("subagent", "title"):
            for side in base_theme.table(surface).values():
                not_for_the_line += [node.value for node in side.value]
        names = [name for name in self._reference.names() if name not in not_for_the_line]
        return sorted(names, key=lambda name: self._rows.place_of(name) is not None)

    def _segment_option(self, name: str) -> Option:
        """Return the option that adds this segment, or moves it here if it is in a row already."""
        meaning = without_backticks(self._compiled.tree.table("segment")[name].setting("description", ""))
        sentences = [meaning.rstrip(".")]
        if place := self._rows.place_of(name):
            sentences.append(f"Already in row {place.row}; Enter moves it here.")
        return Option(
            name,
            partial(self._segment_detail, name),
            self._add_change(name),
            on_accept=self._select_added,
            description=". ".join(filter(None, sentences)),
            keywords=meaning,
        )

    def _segment_detail(self, name: str) -> Text:
        """Draw an example of the segment, beside the hosts that it works on."""
        segment = self._compiled.layout.definition(name, self._compiled.tree.table("segment")[name]).segment
        thumbnail = segment_thumbnail(self.editor.viewer, self._compiled, segment, self._thumbnail_width)
        return self._example_with_hosts(thumbnail, self._hosts_with(name))

    def _example_with_hosts(self, example: Text, host_names: list[str]) -> Text:
        """Lay out an example beside the hosts that it works on, or beside a warning if the one in view lacks it."""
        example.truncate(self._thumbnail_width, overflow="ellipsis")
        padding = " " * (self._thumbnail_width + 2 - example.cell_len)
        host = self.editor.viewer.sample.host.name
        if host in host_names:
            return styled_text(example, padding, (describe_hosts(host_names, first=host), QUIET))
        return styled_text(example, padding, (f"not on {host}", CHANGED))

    def _options_for_search(self, search: str) -> list[Option]:
        """Return the fields and commands that match a search, and then the search itself as a text to add."""
        options = []
        for name, field in known_fields().items():
            if field.kind not in ("list", "table"):
                options.append(self._field_option(name, field))
        for name in self.editor.session.settings.grants["commands"]:
            change = self._add_change(name, _in_braces(f"command['{name}']"))
            detail = styled_text(("from your config", QUIET))
            options.append(Option(f"command.{name}", detail, change, on_accept=self._select_added))
        as_text = Option("as your own text…", styled_text(search), on_accept=partial(self._ask_for_text, search))
        return [*search_options(options, search), as_text]

    def _field_option(self, name: str, field: FieldEntry) -> Option:
        """Return the option that adds a segment which prints this field."""
        meaning = without_backticks(field.plain_meaning)
        return Option(
            name,
            partial(self._example_with_hosts, styled_text(field.example), field.hosts),
            self._add_change(name, _field_template(name, field.kind)),
            on_accept=self._select_added,
            description=f"A field. {meaning}",
            keywords=meaning,
        )

    def _add_change(self, name: str, text: str | None = None) -> Change:
        """Return a change that puts a segment after the cursor, and notes its place in `trial_place`.

        With a `text`, the change first defines a new segment, under this name or a free one like it.
        """

        def change(document: ThemeDocument) -> None:
            """Put the segment after the cursor, first defining or unhiding it if need be."""
            added = name if text is None else define_segment(document, name, text)
            if added in self._compiled.layout.hidden:
                document.add_segment(added)
            rows = Rows(document.rows())
            self.trial_place = self._put_after_cursor(rows, added)
            rows.write(document, moving=added)

        return change

    def _put_after_cursor(self, rows: Rows, name: str) -> Place:
        """Add a segment after the cursor, or move it there if it is in a row already. Return its place."""
        after = self._after
        old_place = self._rows.place_of(name) or rows.place_of(name)
        if old_place == after:
            return after
        if old_place:
            rows.remove(old_place)
            is_same_side = old_place.row == after.row and old_place.side == after.side
            if is_same_side and old_place.position < after.position:
                after = after._replace(position=after.position - 1)
        return rows.add(name, after)

    def _select_added(self) -> None:
        """Put the cursor on the segment that was just added."""
        self.editor.place = self.trial_place or self._after

    def _ask_for_text(self, initial_text: str) -> None:
        """Ask for a template, and add it as a new segment."""

        def make_change(text: str) -> Change:
            """Return the change that adds the text as a segment, or raise UserError if it is blank."""
            if not text.strip():
                raise UserError("type some text, or press Tab for a field")
            return self._add_change("text", text)

        dialog = TextDialog(
            self.editor,
            "Your own text",
            initial_text,
            make_change,
            description=TEMPLATE_HELP,
            completer=Completer(self.editor),
            on_accept=self._select_added,
        )
        self.editor.open(dialog)


def _field_template(name: str, kind: str) -> str:
    """Return a template that prints a field in the way that suits its kind. A flag prints its own name while true."""
    if kind == "flag":
        label = name.rpartition(".")[2].replace("_", " ")
        return _in_braces(f"'{label}' if {name}")
    if kind in _FILTER_BY_KIND:
        return _in_braces(f"{name} | {_FILTER_BY_KIND[kind]}")
    return _in_braces(name)


def _in_braces(expression: str) -> str:
    """Return a template that prints the expression."""
    return "{{ " + expression + " }}"
