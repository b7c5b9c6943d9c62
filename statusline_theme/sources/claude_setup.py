"""Counts Claude Code's instruction files, rules, MCP servers and hooks, where the host looks for them.

This runs only in the background. Nothing that it reads leaves it but the counts.
"""

import os
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path

from statusline_theme.errors import UserError
from statusline_theme.hosts import claude_settings
from statusline_theme.hosts.claude import HOST
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.hosts.settings import parse_settings
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts

_LARGEST_FILE = 1 << 26
_MOST_ENTRIES = 5000
_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
# The host reads these only where a project has none of the above.
_FALLBACK_INSTRUCTIONS = ("AGENTS.md", ".claude/AGENTS.md")


def count(environment: Environment, project: str) -> Facts:
    """Return the `setup` fields for a project. A count that cannot be made is None."""
    setup = _Setup(environment, project)
    counters = (setup.instructions, setup.rules, setup.mcp_servers, setup.hooks)
    return {f"setup.{counter.__name__}": _count_or_none(counter) for counter in counters}


def _count_or_none(counter: Callable[[], int]) -> int | None:
    """Return the counter's result, or None if a file that it needs cannot be read or parsed."""
    try:
        return counter()
    except (UserError, OSError, RuntimeError):
        return None


class _Setup:
    """The places where Claude Code looks for one project's setup. Each public method counts the field of its name."""

    def __init__(self, environment: Environment, project: str) -> None:
        places = [HOST.settings_file(environment), *HOST.stronger_settings(environment, project)]
        self._settings_files = [Path(place) for place in places if place.endswith(".json")]
        self._user = self._settings_files[0].parent
        self._managed = Path(claude_settings.managed_folder())
        self._state_file = Path(environment.variable("CLAUDE_CONFIG_DIR") or environment.home, ".claude.json")
        self._project = Path(project)
        # These go from the project upwards. The host leaves out the root of the file system.
        self._folders = [self._project, *self._project.parents][:-1]

    def instructions(self) -> int:
        """Count the instruction files that a session in this project starts with."""
        users = self._loaded([self._managed / "CLAUDE.md", self._user / "CLAUDE.md"])
        projects = self._loaded(self._project_paths(_INSTRUCTIONS)) - users
        return len(users | (projects or self._loaded(self._project_paths(_FALLBACK_INSTRUCTIONS))))

    def rules(self) -> int:
        """Count the files in the administrator's, the user's and the project's `rules` folders."""
        folders = [self._managed / ".claude/rules", self._user / "rules", *self._project_paths((".claude/rules",))]
        return len(self._loaded(_markdown_below(folders)))

    def mcp_servers(self) -> int:
        """Count the MCP servers that are configured and not turned off."""
        state = _read_settings(self._state_file)
        # The host keeps one entry for a repository, its subfolders and its linked worktrees.
        top = claude_settings.main_work_tree(self._project) or self._project
        local = Tree(state.table("projects").get(top.as_posix()))
        managed = self._managed / "managed-mcp.json"
        if managed.is_file():
            # An administrator's list rules out all other servers.
            names = set(_read_settings(managed).table("mcpServers"))
        else:
            choices = [local, *self._settings()]
            shared: set[str] = set()
            for folder in self._folders:
                shared.update(_read_settings(folder / ".mcp.json").table("mcpServers"))
            if not _last_flag(choices, "enableAllProjectMcpServers"):
                shared &= _names_under(choices, "enabledMcpjsonServers")
            shared -= _names_under(choices, "disabledMcpjsonServers")
            names = {*shared, *state.table("mcpServers"), *local.table("mcpServers")}
        return len(names - _names_under([local], "disabledMcpServers"))

    def hooks(self) -> int:
        """Count the hooks in all the settings files."""
        total = 0
        for settings in self._settings():
            for groups in settings.table("hooks").values():
                if isinstance(groups, list):
                    total += sum(len(Tree(group).items("hooks")) for group in groups)
        return total

    def _settings(self) -> list[Tree]:
        """Read each settings file once, the weakest first. In the home folder, the project's file is the user's."""
        return [_read_settings(path) for path in dict.fromkeys(path.resolve() for path in self._settings_files)]

    def _project_paths(self, names: tuple[str, ...]) -> list[Path]:
        """Return the paths that these names have in the project's folder and in each folder above it."""
        main = claude_settings.main_work_tree(self._project)
        own = next((folder for folder in self._folders if (folder / ".git").exists()), None)
        paths = []
        for folder in self._folders:
            # A worktree inside its main one has its own copy of that one's checked-in files.
            is_copied = folder == main and main != own
            paths += [folder / name for name in names if not is_copied or name == "CLAUDE.local.md"]
        return paths

    def _loaded(self, paths: list[Path]) -> set[Path]:
        """Return the files that the host loads: each once however it is linked, and none that is empty or excluded."""
        patterns = _names_under(self._settings(), "claudeMdExcludes")
        loaded = set()
        for path in paths:
            if not files.read(str(path), 1, follow=True):
                continue
            is_excluded = any(fnmatchcase(path.as_posix(), pattern) for pattern in patterns)
            if not is_excluded or self._managed in path.parents:
                loaded.add(path.resolve())
        return loaded


def _read_settings(path: Path) -> Tree:
    """Parse a JSON file, or give an empty tree if it is missing. The state file outgrows the usual size limit."""
    data = files.read(str(path), _LARGEST_FILE, follow=True) or b""
    return Tree(parse_settings(str(path), data.decode(errors="replace"), allow_comments=False))


def _names_under(settings: list[Tree], key: str) -> set[str]:
    """Return every text that any of the settings lists under this key."""
    return {item for tree in settings for item in tree.items(key) if isinstance(item, str)}


def _last_flag(settings: list[Tree], key: str) -> bool:
    """Return a flag as the last of the settings that has it sets it, or else False."""
    for tree in reversed(settings):
        flag = tree.flag(key)
        if flag is not None:
            return flag
    return False


def _markdown_below(folders: list[Path]) -> list[Path]:
    """Find the Markdown files at any depth in these folders.

    Links are followed, as the host follows them. The limit on entries is for a link that leads to a huge folder.
    """
    found = []
    seen = set()
    entries = 0
    for top in folders:
        for folder, subfolders, names in os.walk(top, followlinks=True):
            entries += len(subfolders) + len(names)
            if entries > _MOST_ENTRIES:
                raise UserError(f"{top} holds too many files")
            real = os.path.realpath(folder)
            if real in seen:
                subfolders.clear()
            seen.add(real)
            found += [Path(folder, name) for name in names if name.endswith(".md")]
    return found
