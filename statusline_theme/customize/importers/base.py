"""The base class of all importers, and the command line with which a host starts the other tool."""

import re
import shlex
from itertools import zip_longest
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.customize.importers.line import Line
from statusline_theme.customize.importers.options import Options
from statusline_theme.system.environment import Environment

_MOST_KEYS_NAMED = 100


class ToolCommand:
    """The command with which a host starts the other tool. It is empty if the user named a config file."""

    def __init__(self, environment: Environment, command: str = "") -> None:
        self.environment = environment
        self.command = command
        self.words = _open_shell_script(words_of(command))

    def flag(self, name: str) -> str | None:
        """Return the value of a flag that is written as `--name VALUE` or `--name=VALUE`."""
        for word, following in zip_longest(self.words, self.words[1:]):
            if word == name:
                return following
            if word.startswith(f"{name}="):
                return word.partition("=")[2]
        return None

    def variable(self, name: str) -> str | None:
        """Return an environment variable as the command sets it, or else as this process has it."""
        given = [word.partition("=")[2] for word in self.words if word.startswith(f"{name}=")]
        return given[-1] if given else self.environment.variable(name)

    def path(self, text: str) -> Path:
        """Return the path with `~` and environment variables expanded, as the shell would."""

        def expand(match: re.Match[str]) -> str:
            """Return the value of a matched `~` or variable, or the match itself if the variable is unset."""
            name = match[1] or match[2] or match[3] or "HOME"
            if name == "HOME":
                return self.environment.home
            return self.environment.variable(name) or match[0]

        return Path(re.sub(r"^~(?=[/\\]|$)|\$\{(\w+)\}|\$(\w+)|%(\w+)%", expand, text))

    @property
    def claude_folder(self) -> Path:
        """Claude Code's config folder: `~/.claude`, unless its environment variable moves it."""
        return Path(hosts.named("claude").settings_file(self.environment)).parent


def words_of(command: str) -> list[str]:
    """Split a command into words as a shell would, but keep backslashes, which may be part of a Windows path."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.escape = ""
    lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError:
        return command.split()


def _open_shell_script(words: list[str]) -> list[str]:
    """Return the words with `sh -c SCRIPT` opened up: the script's own words replace `-c SCRIPT`."""
    for index, word in enumerate(words[:-1]):
        if index and re.fullmatch(r"-l?c", word) and re.search(r"sh(\.exe)?$", words[index - 1]):
            return [*words[:index], *words_of(words[index + 1]), *words[index + 2 :]]
    return words


def unused_note(config: Options, file: str) -> list[str]:
    """Return a note that names the config's unused keys, as a list that is empty if all were used.

    The note shows no values, since they may be secrets.
    """
    keys = config.unused()
    if not keys:
        return []
    named = ", ".join(f"`{key}`" for key in keys[:_MOST_KEYS_NAMED])
    if len(keys) > _MOST_KEYS_NAMED:
        named += f", and {len(keys) - _MOST_KEYS_NAMED} more"
    return [f"Not used from {file}: {named}."]


class Importer:
    """Knows where one other tool keeps its config, and how to turn that config into a `Line`."""

    # The tool's name as its makers write it.
    title: str
    # This regular expression matches a host's command if that starts the tool.
    command_pattern: str
    # Whether the tool draws a line with no config file, so that `read` takes empty options.
    has_defaults = False

    @property
    def name(self) -> str:
        """The tool's name in lower case, which is also the theme's name unless the user gives another."""
        return self.title.lower()

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the paths where the tool looks for its config. It uses the first that exists."""
        raise NotImplementedError

    def layers(self, path: Path, call: ToolCommand) -> list[Path]:
        """Return all the files that the tool reads when it reads `path`. Each overrides the one before it."""
        return [path]

    def is_for_a_line(self, config: Options) -> bool:
        """Whether a config in the usual place shows that the tool is used as a status line."""
        return True

    def recognizes(self, config: Options) -> bool:
        """Whether a file that the user named is this tool's."""
        raise NotImplementedError

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Convert the config to a line. Raise UserError if the config makes no sense.

        `line_from` tells the user of each key that this method neither reads nor passes to `Options.ignore`.
        """
        raise NotImplementedError

    def line_from(self, config: Options, call: ToolCommand) -> Line:
        """Return the line that `read` makes, with notes on whatever in the config was not used."""
        line = self.read(config, call)
        line.notes = list(dict.fromkeys([*line.notes, *config.notes, *unused_note(config, "the config")]))
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """Return the rows of the docs' table, in Markdown: each widget or option, and what it becomes."""
        raise NotImplementedError
