"""What an importer is, and what it is given."""

import json
import re
import shlex
from collections.abc import Collection
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.fields.tree import Tree
from statusline_theme.importers.line import Line
from statusline_theme.importers.text import plain
from statusline_theme.system.environment import Environment
from statusline_theme.values import Value


class Options(Tree):
    """Another tool's config, or a part of it. A value of the wrong type counts as left out."""

    def __init__(self, data: Value, notes: list[str] | None = None) -> None:
        super().__init__(data)
        # For the summary: a sentence for each choice that the tool does not know. All parts share the list.
        self.notes = [] if notes is None else notes

    def part(self, path: str) -> "Options":
        return Options(self.get(path), self.notes)

    def parts(self, path: str) -> "list[Options]":
        return [Options(item, self.notes) for item in self.items(path) if isinstance(item, dict)]

    def string(self, path: str, default: str = "") -> str:
        """Made `plain`. Unlike with `text`, an empty or blank one counts."""
        value = self.get(path)
        return plain(value) if isinstance(value, str) else default

    def number(self, path: str, scale: float = 1, most: float = 1e15) -> float | None:
        """Also one that was typed in quotes."""
        typed = self.string(path).strip()
        value = json.loads(typed) if re.fullmatch(r"(0|[1-9][0-9]{0,14})(\.[0-9]+)?", typed) else self.get(path)
        return Tree({"value": value}).number("value", scale, most)

    def is_on(self, path: str, default: bool = False) -> bool:
        """Also by "true" and "false" in quotes."""
        value = self.get(path)
        return value if isinstance(value, bool) else {"true": True, "false": False}.get(self.string(path), default)

    def choice(self, path: str, known: Collection[str], default: str) -> str:
        value = self.string(path)
        if value and value not in known:
            self.notes.append(f"{path} is {value[:40]!r}, which is none of {', '.join(known)}, so it is ignored.")
        return value if value in known else default


class Call:
    """How a host starts the other tool. The command is empty if the user named a file."""

    def __init__(self, environment: Environment, command: str = "") -> None:
        self.environment = environment
        self.command = command
        self.words = _with_script(words_of(command))

    def flag(self, name: str) -> str | None:
        """The value after `--name` or `--name=`."""
        for word, following in zip(self.words, [*self.words[1:], None], strict=False):
            if word == name or word.startswith(f"{name}="):
                return following if word == name else word.partition("=")[2]
        return None

    def variable(self, name: str) -> str | None:
        """As the command sets it, or else as it is here."""
        given = [word.partition("=")[2] for word in self.words if word.startswith(f"{name}=")]
        return given[-1] if given else self.environment.variable(name)

    def path(self, text: str) -> Path:
        """With `~` and variables filled in, as the shell would."""

        def value(match: re.Match[str]) -> str:
            name = match[1] or match[2] or match[3] or "HOME"
            return self.environment.home if name == "HOME" else self.environment.variable(name) or match[0]

        return Path(re.sub(r"^~(?=[/\\]|$)|\$\{(\w+)\}|\$(\w+)|%(\w+)%", value, text))

    @property
    def claude_folder(self) -> Path:
        """Claude Code's own: `~/.claude`, unless its variable moves it."""
        return Path(hosts.named("claude").settings_file(self.environment)).parent


def words_of(command: str) -> list[str]:
    """A backslash is kept, since it may be part of a Windows path."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)
    except ValueError:
        return command.split()


def _with_script(words: list[str]) -> list[str]:
    """With the words of a script that is given to `sh -c` in its place."""
    for index, word in enumerate(words[:-1]):
        if index and re.fullmatch(r"-l?c", word) and re.search(r"sh(\.exe)?$", words[index - 1]):
            return [*words[:index], *words_of(words[index + 1]), *words[index + 2 :]]
    return words


class Importer:
    # The tool's name as its makers write it.
    title: str
    # Found in a host's command that starts the tool.
    command_pattern: str
    # Whether the tool draws a line with no config file, so that `read` takes empty options.
    has_defaults = False

    @property
    def name(self) -> str:
        """That of the theme, unless the user gives another."""
        return self.title.lower()

    def config_files(self, call: Call) -> list[Path]:
        """Where the tool looks; the first that exists is its config."""
        raise NotImplementedError

    def recognizes(self, config: Options) -> bool:
        """Whether a file that the user named is this tool's."""
        raise NotImplementedError

    def read(self, config: Options, call: Call) -> Line:
        """Raises UserError if the config cannot be made sense of."""
        raise NotImplementedError

    def widgets(self) -> list[tuple[str, str]]:
        """For the docs, in Markdown: each widget or option, and what it becomes."""
        raise NotImplementedError
