"""Counts Claude Code's instruction files, rules, MCP servers and hooks, where the host looks for them.

This runs only in the background, so it is ordinary Python. Nothing but the counts leaves it.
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

_LARGEST_FILE, _MOST_ENTRIES = 1 << 26, 5000
_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
# Read only where a project has none of the above.
_FOR_ANY_AGENT = ("AGENTS.md", ".claude/AGENTS.md")


def count(environment: Environment, project: str) -> Facts:
    setup = _Setup(environment, project)
    counters = (setup.instructions, setup.rules, setup.mcp_servers, setup.hooks)
    return {f"setup.{counter.__name__}": _unless_unknown(counter) for counter in counters}


def _unless_unknown(counter: Callable[[], int]) -> int | None:
    try:
        return counter()
    except (UserError, OSError, RuntimeError):
        return None


class _Setup:
    def __init__(self, environment: Environment, project: str) -> None:
        places = [HOST.settings_file(environment), *HOST.stronger_settings(environment, project)]
        self._settings_files = [Path(place) for place in places if place.endswith(".json")]
        self._user = self._settings_files[0].parent
        self._managed = Path(claude_settings.managed_folder())
        self._state_file = Path(environment.variable("CLAUDE_CONFIG_DIR") or environment.home, ".claude.json")
        self._project = Path(project)
        # From the project upwards. The host leaves out the root of the file system.
        self._folders = [self._project, *self._project.parents][:-1]

    def instructions(self) -> int:
        users = self._loaded([self._managed / "CLAUDE.md", self._user / "CLAUDE.md"])
        projects = self._loaded(self._checked_in(_INSTRUCTIONS)) - users
        return len(users | (projects or self._loaded(self._checked_in(_FOR_ANY_AGENT))))

    def rules(self) -> int:
        folders = [self._managed / ".claude/rules", self._user / "rules", *self._checked_in((".claude/rules",))]
        return len(self._loaded(_markdown_below(folders)))

    def mcp_servers(self) -> int:
        state = _read(self._state_file)
        # The host keeps one entry for a repository, its subfolders and its linked worktrees.
        top = claude_settings.main_work_tree(self._project) or self._project
        local = Tree(state.table("projects").get(top.as_posix()))
        if (managed := self._managed / "managed-mcp.json").is_file():  # it rules out all others
            names = set(_read(managed).table("mcpServers"))
        else:
            choices = [local, *self._settings()]
            shared = {name for folder in self._folders for name in _read(folder / ".mcp.json").table("mcpServers")}
            if not _last_flag(choices, "enableAllProjectMcpServers"):
                shared &= _listed(choices, "enabledMcpjsonServers")
            shared -= _listed(choices, "disabledMcpjsonServers")
            names = {*shared, *state.table("mcpServers"), *local.table("mcpServers")}
        return len(names - _listed([local], "disabledMcpServers"))

    def hooks(self) -> int:
        events = [event for settings in self._settings() for event in settings.table("hooks").values()]
        return sum(len(Tree(group).items("hooks")) for event in events if isinstance(event, list) for group in event)

    def _settings(self) -> list[Tree]:
        """Weakest first. In the home folder, the project's file is the user's."""
        return [_read(path) for path in dict.fromkeys(path.resolve() for path in self._settings_files)]

    def _checked_in(self, names: tuple[str, ...]) -> list[Path]:
        """A worktree inside its main one has its own copy of that one's files."""
        main = claude_settings.main_work_tree(self._project)
        own = next((folder for folder in self._folders if (folder / ".git").exists()), None)
        return [
            folder / name
            for folder in self._folders
            for name in names
            if folder != main or main == own or name == "CLAUDE.local.md"
        ]

    def _loaded(self, paths: list[Path]) -> set[Path]:
        """Each once, however it is linked, and without those that are empty or excluded."""
        patterns = _listed(self._settings(), "claudeMdExcludes")
        return {
            path.resolve()
            for path in paths
            if files.read(str(path), 1, follow=True)
            if self._managed in path.parents or not any(fnmatchcase(path.as_posix(), pattern) for pattern in patterns)
        }


def _read(path: Path) -> Tree:
    """Empty if the file is missing. The state file outgrows the limit for settings."""
    data = files.read(str(path), _LARGEST_FILE, follow=True) or b""
    return Tree(parse_settings(str(path), data.decode(errors="replace"), allow_comments=False))


def _listed(settings: list[Tree], key: str) -> set[str]:
    return {item for tree in settings for item in tree.items(key) if isinstance(item, str)}


def _last_flag(settings: list[Tree], key: str) -> bool:
    return next((flag for tree in reversed(settings) if (flag := tree.flag(key)) is not None), False)


def _markdown_below(folders: list[Path]) -> list[Path]:
    """Links are followed, as the host does. The limit is for one that leads to a huge folder."""
    found, seen, entries = [], set(), 0
    for top in folders:
        for folder, below, names in os.walk(top, followlinks=True):
            if (entries := entries + len(below) + len(names)) > _MOST_ENTRIES:
                raise UserError(f"{top} holds too many files")
            if (real := os.path.realpath(folder)) in seen:
                below.clear()
            seen.add(real)
            found += [Path(folder, name) for name in names if name.endswith(".md")]
    return found
