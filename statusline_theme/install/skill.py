"""The skill that teaches a host's agent to change the line, as a file in the host's own folder."""

import shlex
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.install import profiles
from statusline_theme.install.record import digest
from statusline_theme.system import WINDOWS, package
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import delete, replace_text

NAME = "statusline-theme"
# These look for the user's skills in `skills/` beside their settings file.
HOSTS = ("claude", "copilot")

# The last line holds a digest of the rest, which tells our copy from one that the user has written or edited.
_MARK = "<!-- From `statusline-theme install --skill`. Once edited, it is neither updated nor removed. {} -->\n"


@dataclass
class Skill:
    host: Host
    path: Path

    def present_text(self) -> str | None:
        try:
            return self.path.read_text(encoding="utf-8", errors="replace")
        except (FileNotFoundError, NotADirectoryError):
            return None

    def is_ours(self) -> bool:
        """Whether the file is there, as we wrote it."""
        body, start, rest = (self.present_text() or "").rpartition("<!--")
        return start + rest == _mark(body)

    def is_the_users(self) -> bool:
        return self.present_text() is not None and not self.is_ours()

    def write(self, text: str) -> None:
        replace_text(self.path, text)

    def remove(self) -> None:
        delete(self.path)
        for folder in self.path.parents[:2]:
            with suppress(OSError):  # it holds something else
                folder.rmdir()


def skill_of(environment: Environment, host: Host) -> Skill:
    return _beside(host, Path(host.settings_file(environment)))


def skills_to_uninstall(environment: Environment, host: Host) -> list[Skill]:
    """In each profile that `uninstall` covers, and in the present one even if the line is no longer there."""
    if host.name not in HOSTS:
        return []
    found = [
        skill_of(environment, host),
        *(_beside(host, path) for path in profiles.profiles_to_uninstall(environment, host)),
    ]
    return list({skill.path.resolve(): skill for skill in found if skill.present_text() is not None}.values())


def installed_text(environment: Environment) -> str:
    text = Path(package.bundled("plugin"), "skills", NAME, "SKILL.md").read_text(encoding="utf-8")
    if not environment.find_program(NAME):
        script = Path(sysconfig.get_path("scripts"), NAME + ".exe" * WINDOWS)
        words = [script.as_posix()] if script.exists() else [Path(sys.executable).as_posix(), "-Pm", "statusline_theme"]
        text += f"\nOn this machine the command may not be on PATH. Run it as `{shlex.join(words)}`.\n"
    text += "\n"
    return text + _mark(text)


def _mark(body: str) -> str:
    return _MARK.format(digest(body)[:16])


def _beside(host: Host, settings_file: Path) -> Skill:
    return Skill(host, settings_file.absolute().parent / "skills" / NAME / "SKILL.md")
