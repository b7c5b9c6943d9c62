"""What an importer is, and what it is given."""

import re
import shlex
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.options import Options
from statusline_theme.system.environment import Environment

_MOST_KEYS_NAMED = 100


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


def unused_note(config: Options, file: str) -> list[str]:
    """A sentence that names the keys that were not used, if there are any. Values may be secrets, so it has none."""
    keys = config.unused()
    if not keys:
        return []
    named = ", ".join(f"`{key}`" for key in keys[:_MOST_KEYS_NAMED])
    more = f", and {len(keys) - _MOST_KEYS_NAMED} more" if len(keys) > _MOST_KEYS_NAMED else ""
    return [f"Not used from {file}: {named}{more}."]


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

    def layers(self, path: Path, call: Call) -> list[Path]:
        """The files that the tool reads when it reads this one. Each lies on top of the one before."""
        return [path]

    def is_for_a_line(self, config: Options) -> bool:
        """Whether a config in the usual place shows that the tool is used as a status line."""
        return True

    def recognizes(self, config: Options) -> bool:
        """Whether a file that the user named is this tool's."""
        raise NotImplementedError

    def read(self, config: Options, call: Call) -> Line:
        """Make a line of the config. Raises UserError if it cannot be made sense of.

        A key that this neither reads nor passes to `Options.ignore` is named to the user by `line_from`.
        """
        raise NotImplementedError

    def line_from(self, config: Options, call: Call) -> Line:
        """The line that `read` makes, with notes on all of the config that had no part in it."""
        line = self.read(config, call)
        line.notes = list(dict.fromkeys([*line.notes, *config.notes, *unused_note(config, "the config")]))
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """For the docs, in Markdown: each widget or option, and what it becomes."""
        raise NotImplementedError
