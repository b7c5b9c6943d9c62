"""Where Claude Code keeps the settings that beat the user's own."""

import os
import sys
from pathlib import Path

from statusline_theme.system import files
from statusline_theme.system.environment import Environment

_MANAGED_FOLDERS = {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}
_MACOS_PROFILES = "/Library/Managed Preferences"
_PROFILE_NAME = "com.anthropic.claudecode.plist"
_REGISTRY_VALUE = r"SOFTWARE\Policies\ClaudeCode\Settings"


def managed_folder() -> str:
    """Return the folder in which an administrator puts Claude Code's settings on this system."""
    return _MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code")


def project_files(project: str, environment: Environment) -> list[str]:
    """Return the project's settings files for a session that started in this folder, weakest first."""
    paths = [f"{project}/.claude/settings.json", f"{project}/.claude/settings.local.json"]
    if os.path.isdir(f"{project}/.git"):
        return paths
    top = main_work_tree(Path(project))
    # The host does not take a home folder that is kept in git for a project.
    if top and top != Path(project) and top.resolve() != Path(environment.home).resolve():
        paths.append(f"{top.as_posix()}/.claude/settings.local.json")
    return paths


def managed_files(user_folder: str, environment: Environment) -> list[str]:
    """Return the places of an administrator's settings, weakest first."""
    return [
        f"{managed_folder()}/managed-settings.json",
        *_drop_in_files(f"{managed_folder()}/managed-settings.d"),
        *_device_policies(environment),
        # This is the host's copy of what an organization's server has sent.
        f"{user_folder}/remote-settings.json",
    ]


def main_work_tree(folder: Path) -> Path | None:
    """Return the top of the repository that holds this folder. A linked worktree gives that of the main one."""
    for top in (folder, *folder.parents):
        if files.stamp(f"{top}/.git"):
            target = files.first_line(f"{top}/.git").removeprefix("gitdir: ")
            git_folder = Path(os.path.normpath(top / target))
            return git_folder.parents[2] if git_folder.match(".git/worktrees/*") else top
    return None


def _drop_in_files(folder: str) -> list[str]:
    """Return the JSON files in a folder of settings fragments, without the hidden ones."""
    return [f"{folder}/{name}" for name in files.names_in(folder, ".json") if not name.startswith(".")]


def _device_policies(environment: Environment) -> list[str]:
    """Return the places that device management writes to: macOS profiles, or values in the Windows registry."""
    places: list[str] = []
    if sys.platform == "darwin":
        user = environment.variable("USER") or Path(environment.home).name
        places = [f"{_MACOS_PROFILES}/{_PROFILE_NAME}", f"{_MACOS_PROFILES}/{user}/{_PROFILE_NAME}"]
    elif sys.platform == "win32":
        places = [rf"HKCU\{_REGISTRY_VALUE}", rf"HKLM\{_REGISTRY_VALUE}"]
    return places
