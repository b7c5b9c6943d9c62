"""The dialog that adds a segment to a row."""

from functools import partial

from rich.text import Text

from statusline_theme import hosts
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.customize.granting import typed_grant
from statusline_theme.customize.own_segments import define_segment, member_template, name_for_command
from statusline_theme.editor.colors import ACCENT, CHANGED, QUIET
from statusline_theme.editor.completion import Completer, known_fields
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.choose import ChoiceDialog, Option, search_options
from statusline_theme.editor.pages.command import CommandDialog
from statusline_theme.editor.pages.forms import TEMPLATE_HELP
from statusline_theme.editor.pages.grants import ask_for_changed_grants, variable_preview
from statusline_theme.editor.rows import Place, Rows
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.thumbnails import segment_thumbnail
from statusline_theme.editor.wording import describe_hosts, without_backticks
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.layout_parts import names_read, row_members
from statusline_theme.preview.reference.fields import FieldEntry
from statusline_theme.preview.reference.segments import SegmentReference
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.preview.terminal import valid_theme_or_error

# The filter that prints a field of each kind.
_FILTER_BY_KIND = {"percent": "pct", "seconds": "duration", "instant": "clock", "number": "round(2)"}
# From this width, the list has room for what each option shows.
_WIDE_PAGE = 110
_OWN_DESCRIPTION = "You see what it gives before it is added."


class AddSegmentDialog(ChoiceDialog):
    """Lists what can be added after the cursor: a command, a variable, a text, or a segment that the host has.

    Tab also lists the single fields, and the segments that the host in view lacks.
    """

    accept_label = "add"

    def __init__(self, editor: Editor) -> None:
        self._compiled = valid_theme_or_error(editor.session.compilation())
        self._reference = SegmentReference(editor.session.environment, self._compiled)
        selection = Selection(editor)
        self._rows = selection.rows
        self._after = editor.place
        self._thumbnail_width = min(max(editor.page_width - 46, 20), 44)
        self._shows_all = False
        side = "left" if self._after.side == "row" else self._after.side
        title = f"Add to the {side} of {selection.row_title}"
        super().__init__(editor, title, [], extra_options=self._options_for_search)
        self._list_options()

    def _list_options(self) -> None:
        """Sort the options into those for the host in view and the others, and list those that the switch shows."""
        self._host = self.editor.viewer.sample.host
        names = self._segment_names()
        usual = [name for name in names if self._is_usual(name)]
        self._others = [self._segment_option(name) for name in names if name not in usual]
        for name, field in known_fields(self.editor.surface).items():
            if field.kind not in ("list", "table"):
                self._others.append(self._field_option(name, field))
        options = [*self._own_options(), *map(self._segment_option, usual), *self._command_options()]
        self.set_options(options + self._others if self._shows_all else options)

    def update(self) -> None:
        """List the options for the host that is in view now, and preview the one under the cursor."""
        if self.editor.viewer.sample.host is not self._host:
            self._list_options()
        super().update()

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with the switch."""
        label = "list fewer" if self._shows_all else "list single fields and other hosts' segments"
        return [*super().keys(), KeyBinding("tab", self._toggle_all, label)]

    def _toggle_all(self) -> None:
        """Show or hide the single fields and the segments that the host lacks."""
        self._shows_all = not self._shows_all
        self._list_options()

    def note(self) -> list[Text]:
        """Return the current option's description, and then what the switch hides or the hosts that it works on."""
        search = self.text_input.text.strip()
        hidden = search_options(self._others, search) if search and not self._shows_all else []
        if hidden:
            more = f"Tab lists {len(hidden)} more, such as {hidden[0].label}."
            return [*super().note(), styled_text((more, ACCENT))]
        item = self.menu.current
        if not item or item.label not in self._reference.names():
            return super().note()
        titles = [hosts.named(name).title for name in self._reference.hosts_of(item.label)]
        where = "On every host." if len(titles) == len(hosts.names()) else f"On {', '.join(titles)}."
        return [*super().note(), styled_text((where, QUIET))]

    def _segment_names(self) -> list[str]:
        """Return the segments to offer, with those that are already in a row last."""
        # The stock segments of the subagents' rows and of the title are for those alone.
        base_theme = self._compiled.lineage[0]
        for_other_surfaces = []
        for surface, key in (("subagents", "subagent"), ("title", "title")):
            row = base_theme.get(key)
            if row and surface != self.editor.surface:
                for_other_surfaces += [member.value for member in row_members(row)]
        names = [name for name in self._reference.names() if name not in for_other_surfaces]
        return sorted(names, key=lambda name: self._rows.place_of(name) is not None)

    def _is_usual(self, name: str) -> bool:
        """Whether a segment is listed without the switch, since it has data on the host and the surface in view."""
        if self.editor.surface == "subagents":
            definition = self._compiled.layout.definition(name, self._compiled.tree.table("segment")[name])
            return any(field.startswith("task.") for field in names_read(definition.findings))
        return self._reference.shows_on(name, self._host.name)

    def _own_options(self) -> list[Option]:
        """Return the options that ask for something of the user's own."""
        choices = [
            ("Run a command…", "what a line for the shell prints", "script pipe output", self._ask_for_command),
            ("A variable…", "the value of an environment variable", "env", self._ask_for_variable),
            ("Your own text…", "any words, fields and filters", "template label", self._ask_for_text),
        ]
        return [
            Option(label, styled_text((meaning, QUIET)), on_accept=ask, description=_OWN_DESCRIPTION, keywords=keywords)
            for label, meaning, keywords, ask in choices
        ]

    def _command_options(self) -> list[Option]:
        """Return an option for each command of the config that no segment shows yet."""
        session = self.editor.session
        definitions = self._compiled.layout.segments.values()
        shown = {field for definition in definitions for field in names_read(definition.findings)}
        options = []
        for name, command in session.settings_in(session.state).grants["commands"].items():
            if f"command.{name}" not in shown and "script" not in command:
                change = self._new_segment_change(member_template("command", name))
                detail = styled_text(("from your config", QUIET))
                options.append(Option(f"command.{name}", detail, change, on_accept=self._select_added))
        return options

    def _segment_option(self, name: str) -> Option:
        """Return the option that adds this segment, or moves it here if it is in a row already."""
        meaning = without_backticks(self._compiled.tree.table("segment")[name].setting("description", ""))
        sentences = [meaning.rstrip(".")]
        if place := self._rows.place_of(name):
            sentences.append(f"Already in row {place.row}; Enter moves it here.")
        return Option(
            name,
            partial(self._segment_detail, name, meaning),
            partial(self._add, name),
            on_accept=self._select_added,
            description=". ".join(filter(None, sentences)),
            keywords=meaning,
        )

    def _segment_detail(self, name: str, meaning: str) -> Text:
        """Draw an example of the segment, beside the hosts that it works on."""
        segment = self._compiled.layout.definition(name, self._compiled.tree.table("segment")[name]).segment
        thumbnail = segment_thumbnail(self.editor.viewer, self._compiled, segment, self._thumbnail_width)
        return self._example_with_hosts(thumbnail, self._reference.hosts_of(name), meaning)

    def _example_with_hosts(self, example: Text, host_names: list[str], meaning: str) -> Text:
        """Lay out an example beside its hosts, or its meaning on a wide page, or a warning if this host lacks it."""
        example.truncate(self._thumbnail_width, overflow="ellipsis")
        padding = " " * (self._thumbnail_width + 2 - example.cell_len)
        host = self.editor.viewer.sample.host.name
        if host in host_names:
            is_wide = self.editor.page_width >= _WIDE_PAGE
            return styled_text(example, padding, (meaning if is_wide else describe_hosts(host_names, host), QUIET))
        return styled_text(example, padding, (f"not on {host}", CHANGED))

    def _options_for_search(self, search: str) -> list[Option]:
        """Return the options that take the search itself, as a text or as a command."""
        return [
            Option("as your own text…", styled_text(search), on_accept=partial(self._ask_for_text, search)),
            Option("as a command…", styled_text(search), on_accept=partial(self._ask_for_command, search)),
        ]

    def _field_option(self, name: str, field: FieldEntry) -> Option:
        """Return the option that adds a segment which prints this field."""
        meaning = without_backticks(field.plain_meaning)
        return Option(
            name,
            partial(self._example_with_hosts, styled_text(field.example), field.hosts, meaning),
            self._new_segment_change(_field_template(name, field.kind)),
            on_accept=self._select_added_and_ask,
            description=f"A field. {meaning}",
            keywords=meaning,
        )

    def _new_segment_change(self, text: str) -> Change:
        """Return a change that defines a segment with this text, and puts it after the cursor."""
        return lambda document: self._add(define_segment(document, text), document)

    def _add(self, name: str, document: ThemeDocument) -> None:
        """Put a segment after the cursor, first unhiding it if need be, and note its place in `trial_place`."""
        if name in self._compiled.layout.hidden:
            document.unhide(name)
        rows = Rows.of(document, self.editor.surface)
        self.trial_place = self._put_after_cursor(rows, name)
        # The page in view may be the dialog for a command, a variable or a text, which marks the new segment too.
        self.editor.page.trial_place = self.trial_place
        rows.write(document, moving=name)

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

    def _select_added_and_ask(self) -> None:
        """Put the cursor on the segment that was just added, and ask for any grant that it lacks."""
        self._select_added()
        ask_for_changed_grants(self.editor)

    def _ask_for_command(self, line: str = "") -> None:
        """Ask for a command, and add a segment that shows its output."""
        dialog = CommandDialog(
            self.editor,
            "Run a command",
            line,
            partial(name_for_command, self.editor.session),
            make_change=lambda name: self._new_segment_change(member_template("command", name)),
            on_accept=self._select_added,
        )
        self.editor.open(dialog)

    def _ask_for_variable(self) -> None:
        """List this terminal's variables, to add a segment that shows one. Another name can be typed."""
        names = sorted(self.editor.session.environment.variables)

        def typed_variable(typed: str) -> list[Option]:
            """Return an option for the typed name, if it can be a variable's and is not listed."""
            try:
                name = typed_grant("env", typed).name
            except UserError:
                return []
            return [] if typed in names else [self._variable_option(name)]

        options = [self._variable_option(name) for name in names if name.isidentifier()]
        description = "Enter adds the variable, and allows your themes to read it."
        dialog = ChoiceDialog(self.editor, "A variable", options, description=description, extra_options=typed_variable)
        dialog.accept_label = "allow and add"
        self.editor.open(dialog)

    def _variable_option(self, name: str) -> Option:
        """Return the option that grants a variable and shows it. Its value appears only while it has the cursor."""
        grant = Grant("env", name)
        value = variable_preview(self.editor, name)
        self.editor.viewer.real_values[grant] = value
        return Option(
            name,
            change=self._new_segment_change(member_template("env", name)),
            grant=grant,
            on_accept=self._select_added,
            description=f"It gives  {value}" if value else "It is not set here. It shows where a host starts with it.",
        )

    def _ask_for_text(self, initial_text: str = "") -> None:
        """Ask for a template, and add it as a new segment."""

        def make_change(text: str) -> Change:
            """Return the change that adds the text as a segment, or raise UserError if it is blank."""
            if not text.strip():
                raise UserError("type some text, or press Tab for a field")
            return self._new_segment_change(text)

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
