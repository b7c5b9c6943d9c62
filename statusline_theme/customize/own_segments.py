"""Names, defines and renames the segments that a user makes."""

import re
import unicodedata

from statusline_theme.customize import user_themes
from statusline_theme.customize.document import ThemeDocument, segments_named
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.granting import typed_grant
from statusline_theme.customize.importers.grants import program_of
from statusline_theme.customize.naming import free_name
from statusline_theme.customize.segment_changes import require_valid_name
from statusline_theme.errors import UserError
from statusline_theme.preview.grants import Grant
from statusline_theme.preview.layout_parts import names_read
from statusline_theme.theme.library import THEMES, Loader, stem
from statusline_theme.userfiles.problems import quoted

_TAG = re.compile(r"\{[{%].*?[}%]\}", re.DOTALL)
_FIELD = re.compile(r"(?<![\w.'\"])(?!icons\.|vars\.)(?:(?:env|command|raw)\.|(?=[a-z]+\.))([\w.]+\w)")
_MOST_WORDS = 3
_LONGEST_NAME = 24


def name_for_text(template: str) -> str:
    """Return a name that tells what a template shows: that of its first field, else its first words or its symbol."""
    field = _FIELD.search(" ".join(_TAG.findall(template)))
    described = field[1] if field else _TAG.sub(" ", template).strip() or template
    # Accents come off their letters, since a name is ASCII.
    letters = unicodedata.normalize("NFKD", described).encode("ascii", "ignore").decode()
    words = re.findall(r"[A-Za-z0-9]+", letters)
    if not words and described and not described[0].isalpha():
        words = re.findall(r"[A-Z0-9]+", unicodedata.name(described[0], ""))
    return "_".join(words[:_MOST_WORDS]).lower()[:_LONGEST_NAME].rstrip("_") or "text"


def name_for_command(session: EditSession, line: str) -> str:
    """Return a name for a line's command and its segment, such as `kubectl_config`, that is free for both."""
    program = program_of(line)
    subcommand = re.search(rf"\b{program} +([a-z]{{2,12}})(?!\S)", line)
    wanted = f"{program}_{subcommand[1]}" if subcommand else program
    commands = session.settings_in(session.state).grants["commands"]
    return free_name(wanted, lambda name: name in commands or session.document.has_segment(name), "_")


def define_segment(document: ThemeDocument, text: str) -> str:
    """Define a new segment with this text, without putting it in a row. Return the free name that it was given."""
    name = free_name(name_for_text(text), document.has_segment, "_")
    document.set(("segment", name, "text"), text)
    return name


def member_template(table: str, name: str) -> str:
    """Return the template that prints one member of `env` or `command`."""
    if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        return f"{{{{ {table}.{name} }}}}"
    return f"{{{{ {table}[{name!r}] }}}}"


def command_grant(session: EditSession, segment: str, line: str) -> Grant:
    """Return the grant of a line for a segment: for the command that it shows, or else for a new one of its name.

    Raise UserError if that would replace a command which this segment does not show, since another may.
    """
    shown = command_shown_by(session, segment)
    grant = typed_grant("command", shown or segment, line)
    require_plain_command(session, grant.name)
    existing = session.settings.grants["commands"].get(grant.name)
    if existing and existing["run"] != grant.line and not shown:
        advice = f"choose another name, or change it with `{grant.allow_command}`"
        raise UserError(f"your config has a command {quoted(grant.name)} already; {advice}")
    return grant


def require_plain_command(session: EditSession, name: str) -> None:
    """Raise UserError if the config's command of this name is a kept script, which only `import` can try and set up."""
    if "script" in session.settings.grants["commands"].get(name, {}):
        raise UserError("this is the script that you kept; `import SCRIPT` keeps another")


def command_shown_by(session: EditSession, segment: str) -> str | None:
    """Return the name of the command that a segment reads, if there is such a segment and it reads just one."""
    compiled = session.compilation().compiled
    definition = compiled.layout.segments.get(segment) if compiled else None
    fields = names_read(definition.findings) if definition else []
    commands = [field.removeprefix("command.") for field in fields if field.startswith("command.")]
    return commands[0] if len(commands) == 1 else None


def rename(session: EditSession, document: ThemeDocument, old: str, new: str) -> None:
    """Rename a segment in the session's theme. Raise UserError if a theme that extends it goes by the old name."""
    require_valid_name(new)
    document.rename_segment(old, new)
    opened = session.open()
    if opened.is_new:
        return
    loader = Loader(session.environment)
    for child in user_themes.descendants_of(session.environment, stem(str(opened.path))):
        file = loader.read(THEMES.user_path(session.environment, child))
        root = loader.parse(file, THEMES.shape) if file else None
        if root and old in segments_named(root.plain()):
            raise UserError(f"your theme {child} extends this one and names {quoted(old)}, so it would break")
