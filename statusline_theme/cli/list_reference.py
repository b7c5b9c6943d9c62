"""`list segments`, `list fields` and `list filters`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from rich.padding import Padding
from wcwidth import width

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import Part, console, say, terminal_width, text_of
from statusline_theme.customize.document import ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.preview.reference.entry import Entry
from statusline_theme.preview.reference.fields import FieldEntry, field_entries, member_entry
from statusline_theme.preview.reference.filters import FilterEntry, filter_entries
from statusline_theme.preview.reference.segments import SegmentEntry, Segments
from statusline_theme.preview.terminal import sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.problems import hint_for, quoted

KINDS = ("segments", "fields", "filters")

_WIDEST_NAME = 28
_LAST_WORDS = {
    "segments": "`statusline-theme segment add NAME` puts one on your line, and `list segments NAME` shows its keys.",
    "fields": "A template prints one as {{ model.name }}. `statusline-theme inspect --last` shows your own values.",
    "filters": "`statusline-theme docs filters` also has the bar styles, tests and methods.",
}


def list_reference(environment: Environment, kind: str, word: str | None, host: str | None, as_json: bool) -> None:
    every = _entries(environment, kind, host)
    matching = (_first_match(entry, word or "", host) for entry in every)
    found = [entry for entry in matching if entry]
    if as_json:
        as_data = [asdict(entry) | {"meaning": entry.plain_meaning} for entry in found]
        print(json.dumps(as_data, indent=2, ensure_ascii=False))
        return
    if not found:
        names = [entry.name for entry in every if not host or host in entry.hosts]
        noun, hint = kind[:-1] + f" of {host}" * bool(host), hint_for(kind[:-1], word or "", names)
        if kind != "filters" and not hint.endswith("?"):
            hint += ". For another fact, your config can grant a [command.NAME] or a variable: see `docs grants`"
        raise UserError(f"no {noun} matches {quoted(word)}; {hint}")
    cells = min(max(width(_label(entry)) for entry in found), _WIDEST_NAME)
    headings = list(dict.fromkeys(map(_heading, found)))
    for heading, members in groupby(sorted(found, key=lambda entry: headings.index(_heading(entry))), _heading):
        say((heading, "bold underline"))
        for entry in members:
            _show(entry, cells)
        say()
    for entry in found:
        if isinstance(entry, SegmentEntry) and entry.name == word:
            _show_keys(entry)
    console().print(text_of((_LAST_WORDS[kind], "dim")), soft_wrap=not sys.stdout.isatty())


def _entries(environment: Environment, kind: str, host: str | None) -> Sequence[Entry]:
    if kind == "fields":
        return field_entries()
    if kind == "filters":
        return filter_entries(environment)
    settings = options.settings_for(environment, host)
    compilation = compile_theme(environment, settings.theme, settings.appearance)
    if not compilation.sound:
        cause = compilation.problems.errors()[0].summary()
        say(
            ("warning: ", "bold yellow"),
            f"your theme has an error, so these are the stock segments: {cause}",
            error=True,
        )
        compilation = compile_theme(environment, THEMES.root)
    return sorted(Segments(environment, sound_or_error(compilation)).entries(), key=lambda entry: not entry.lines)


def _first_match(entry: Entry, word: str, host: str | None) -> Entry | None:
    """The entry, if it matches. A member of several tables comes as in the first that the word and the host allow."""
    candidates = [entry]
    if isinstance(entry, FieldEntry) and entry.member_of and (word or host):
        members = [member_entry(entry, holder) for holder in entry.member_of]
        candidates = [*sorted(members, key=lambda member: member.written != entry.written)]
    return next((each for each in candidates if (not host or host in each.hosts) and _matches(each, word)), None)


def _matches(entry: Entry, word: str) -> bool:
    aliases = entry.aliases if isinstance(entry, FilterEntry) else []
    if isinstance(entry, FieldEntry):
        aliases = [entry.written, entry.written.replace("[0]", "")]
    return word.lower() in " ".join([entry.name, *aliases, entry.plain_meaning]).lower()


def _heading(entry: Entry) -> str:
    if isinstance(entry, SegmentEntry):
        return "On your line" if entry.lines else "For a subagent's row" if entry.for_subagents else "You can add"
    if isinstance(entry, FieldEntry) and entry.member_of:
        return f"The members of a {entry.name.partition('.')[0]}: alike in {', '.join(entry.member_of)}"
    if isinstance(entry, FilterEntry):
        return entry.group
    return entry.name.partition(".")[0] if "." in entry.name else "other"


def _label(entry: Entry) -> str:
    if isinstance(entry, FieldEntry):
        return entry.written
    return ", ".join([entry.usage, *entry.aliases]) if isinstance(entry, FilterEntry) else entry.name


def _show(entry: Entry, cells: int) -> None:
    """Two rows in a terminal. In a pipe it is one, so that `grep` finds it whole."""
    label = _label(entry)
    name: list[Part] = [(label, "bold"), " " * (max(cells - width(label), 0) + 2)]
    example = entry.example
    if isinstance(entry, FilterEntry) and entry.result:
        example += f" → {entry.result}"
    details = "; ".join(filter(None, [*_details(entry), "" if isinstance(entry, FilterEntry) else _hosts(entry)]))
    if not sys.stdout.isatty():
        say(
            *name,
            "  ".join(filter(None, [entry.plain_meaning, example and f"e.g. {example}", details and f"({details})"])),
        )
        return
    fits = max(cells, width(label)) + 2 + width(example) <= terminal_width()
    say(*name, (example * fits, "cyan"))
    if not fits:
        say("    ", (example, "cyan"))
    about = text_of(entry.plain_meaning.replace("`", ""), (f" ({details})" if details else "", "dim"))
    console().print(Padding(about, (0, 0, 0, 4), expand=False))


def _details(entry: Entry) -> list[str]:
    if isinstance(entry, SegmentEntry):
        steps = ", ".join(f"{level} {start:g}" for level, start in entry.thresholds.items())
        return [*(f"line {number}" for number in entry.lines), steps, f"priority {entry.priority:g}"]
    return [entry.kind] if isinstance(entry, FieldEntry) else []


def _hosts(entry: Entry) -> str:
    return "every host" if len(entry.hosts) == len(hosts.names()) else f"only {', '.join(entry.hosts)}"


def _show_keys(entry: SegmentEntry) -> None:
    document = ThemeDocument()
    document.set(("segment", entry.name), entry.keys)
    for name, value in entry.variables.items():
        document.set(("vars", name), value)
    for line in [*document.text.splitlines(), ""]:
        if sys.stdout.isatty():  # a long template would push the list off the screen
            console().print(text_of(line), no_wrap=True, overflow="ellipsis")
        else:
            say(line)
