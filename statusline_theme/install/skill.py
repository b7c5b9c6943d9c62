"""The skill that teaches a host's agent to change the line, as a file in the host's own folder."""

import shlex
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.install import settings_files
from statusline_theme.install.record import digest
from statusline_theme.system import WINDOWS, package
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.files import delete, replace_text

NAME = "statusline-theme"
# These hosts look for the user's skills in `skills/` beside their settings file.
HOSTS = ("claude", "copilot")

# The last line holds a digest of the rest, which tells our copy from one that the user has written or edited.
_MARK = "<!-- From `statusline-theme install --skill`. Once edited, it is neither updated nor removed. {} -->\n"


@dataclass
class Skill:
    """The skill's file in one config folder of a host. The file may not exist."""

    host: Host
    path: Path

    def present_text(self) -> str | None:
        """Return the file's text, or None if there is no file."""
        try:
            return self.path.read_text(encoding="utf-8", errors="replace")
        except (FileNotFoundError, NotADirectoryError):
            return None

    def is_ours(self) -> bool:
        """Whether the file is there, as we wrote it."""
        body, opening, comment = (self.present_text() or "").rpartition("<!--")
        return opening + comment == _mark(body)

    def is_the_users(self) -> bool:
        """Whether the file is there, and the user has written or edited it."""
        return self.present_text() is not None and not self.is_ours()

    def write(self, text: str) -> None:
        """Create or replace the file."""
        replace_text(self.path, text)

    def remove(self) -> None:
        """Delete the file, and the two folders above it if that leaves them empty."""
        delete(self.path)
        for folder in self.path.parents[:2]:
            with suppress(OSError):  # The folder holds something else.
                folder.rmdir()


def skill_of(environment: Environment, host: Host) -> Skill:
    """Return the skill's file in the config folder that the host uses in this environment."""
    return _skill_beside(host, Path(host.settings_file(environment)))


def skills_to_uninstall(environment: Environment, host: Host) -> list[Skill]:
    """Return the skill files that exist beside the settings that `uninstall` covers.

    That of the host's current config folder counts even if the line is no longer installed there.
    """
    if host.name not in HOSTS:
        return []
    skills = [skill_of(environment, host)]
    skills += [_skill_beside(host, path) for path in settings_files.files_to_uninstall(environment, host)]
    by_target = {skill.path.resolve(): skill for skill in skills if skill.present_text() is not None}
    return list(by_target.values())


def installed_text(environment: Environment) -> str:
    """Return the text to install: the bundled skill, how to run us if we are not on PATH, and our mark."""
    text = Path(package.bundled("plugin"), "skills", NAME, "SKILL.md").read_text(encoding="utf-8")
    if not environment.find_program(NAME):
        script = Path(sysconfig.get_path("scripts"), f"{NAME}.exe" if WINDOWS else NAME)
        words = [script.as_posix()] if script.exists() else [Path(sys.executable).as_posix(), "-Pm", "statusline_theme"]
        text += f"\nOn this machine the command may not be on PATH. Run it as `{shlex.join(words)}`.\n"
    text += "\n"
    return text + _mark(text)


def _mark(body: str) -> str:
    """Return the last line for a skill file with this text above it."""
    return _MARK.format(digest(body)[:16])


def _skill_beside(host: Host, settings_file: Path) -> Skill:
    """Return the skill whose file is in the `skills` folder beside this settings file."""
    return Skill(host, settings_file.absolute().parent / "skills" / NAME / "SKILL.md")
