"""Runs a script on a scene with a scratch home, temporary folder and repository.

Scripts keep ledgers and caches, which a made-up session must not reach. This is no sandbox: the script has the user's
rights, and can still write to a path that it spells out.
"""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.customize.importers.scripts import scenes
from statusline_theme.customize.importers.scripts.lending import Loan
from statusline_theme.customize.importers.scripts.scenes import Repository, Scene
from statusline_theme.customize.importers.scripts.search import Script
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.sources.kept_scripts import Printed, printed_by
from statusline_theme.system import WINDOWS, files
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import Store

# The terminal is so wide that no script need shorten its line.
COLUMNS = 240
_SCRIPT_SECONDS = 20
_GIT_SECONDS = 20
_TRACKED_FILES = 4
# Variables that start like this lead to the user's own folders, repository or session.
_PRIVATE_PREFIXES = ("XDG_", "GIT_", "CLAUDE", "COPILOT", "TMUX")


class Scratch:
    """A temporary folder in which one scene after another is set up, and the environment that leads there."""

    def __init__(self, real: Environment, folder: Path, script: Script, other_lines: Iterable[str] = ()) -> None:
        """Prepare to run the script, and the other command lines, below an empty `folder`."""
        self._root = folder.resolve()
        self._home = self._root / "home"
        self._temporary = self._root / "tmp"
        self._project = self._home / scenes.PROJECT
        self._script = script
        self._loan = Loan([script.line, *other_lines], Path(real.home), self._home)
        self._repositories: dict[Repository, Path] = {}
        self.environment = Environment(self._variables(real), str(self._project))
        # A theme is drawn with the user's own config, since that holds its grants.
        self.environment.config_folder = real.config_folder
        self.environment.config_file = real.config_file
        self.environment.cache = Store(f"{self._root.as_posix()}/cache")

    def _variables(self, real: Environment) -> dict[str, str]:
        """Return the user's variables, with scratch folders in place of their own."""
        moved = {host.folder_variable for host in hosts.every()}
        variables = {
            name: value
            for name, value in real.safe_variables().items()
            if not name.startswith(_PRIVATE_PREFIXES) and name not in moved
        }
        variables |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self._temporary))
        if WINDOWS:
            variables |= dict.fromkeys(("USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(self._home))
        return variables | {
            "HOME": str(self._home),
            "COLUMNS": str(COLUMNS),
            "CLAUDE_PROJECT_DIR": str(self._project),
            "GIT_CONFIG_NOSYSTEM": "1",
            # The temporary folder may itself lie in a repository.
            "GIT_CEILING_DIRECTORIES": str(self._root),
        }

    def set_up(self, scene: Scene) -> Payload:
        """Replace the last scene's files with this one's, and return its payload. Raises ProgramError if git fails."""
        # The old folders are only moved aside, since a process that the script left running may still write to them.
        aside = Path(tempfile.mkdtemp(dir=self._root))
        for folder in (self._home, self._temporary):
            if folder.exists():
                folder.rename(aside / folder.name)
            folder.mkdir()
        self._loan.lend()
        if scene.repository:
            shutil.copytree(self._repository(scene.repository), self._project, dirs_exist_ok=True)
        host = self._script.hosts[0]
        now = int(self.environment.clock())
        payload = parse_payload(scenes.payload_for(scene, host, self._home, now))
        folder = Path(host.fields(payload, now, self.environment.home).text("dir.path") or self._project)
        folder.mkdir(parents=True, exist_ok=True)
        self.environment.folder = str(folder)
        self.environment.variables["PWD"] = str(folder)
        Path(host.settings_file(self.environment)).parent.mkdir(parents=True, exist_ok=True)
        if host.name == "claude" and (transcript := host.log_file(payload)):
            files.write_private(transcript, scenes.transcript_for(payload).encode())
        return payload

    def run_script(self, payload: Payload) -> Printed:
        """Run the script on the scene that is set up. Raises ProgramError if it fails and prints nothing."""
        line = self._loan.with_copies(self._script.line)
        return printed_by(self.environment, _SCRIPT_SECONDS, line, payload.sent, self.environment.folder)

    def _repository(self, state: Repository) -> Path:
        """Return the folder of a repository in this state, which is built the first time that it is asked for."""
        if state not in self._repositories:
            folder = self._root / f"repository-{len(self._repositories)}"
            folder.mkdir()
            _build_repository(self.environment, folder, state)
            self._repositories[state] = folder
        return self._repositories[state]


def _build_repository(environment: Environment, folder: Path, state: Repository) -> None:
    """Make a git repository in an empty folder."""

    def git(*words: str) -> None:
        """Run git in the repository."""
        author = ["-c", "user.name=user", "-c", "user.email=user@example.com"]
        environment.run(["git", *author, *words], _GIT_SECONDS, folder=str(folder))

    def write(stem: str, count: int, text: str) -> None:
        """Write this many files that have the same text."""
        for number in range(count):
            (folder / f"{stem}-{number}.txt").write_text(text, encoding="utf-8")

    def commit(count: int, message: str) -> None:
        """Make this many commits."""
        for _ in range(count):
            git("commit", "--allow-empty", "--message", message)

    git("init", "--template=", "--initial-branch", state.branch)
    git("remote", "add", "origin", "https://github.com/example/orbit.git")
    write("lexer", _TRACKED_FILES, "old\n" * 2)
    write("parser", _TRACKED_FILES, "old\n" * 3)
    git("add", ".")
    commit(1, "Start")
    if state.has_upstream:
        commit(state.behind, "Change the remote")
        git("update-ref", f"refs/remotes/origin/{state.branch}", "HEAD")
        git("branch", "--set-upstream-to", f"origin/{state.branch}")
        git("reset", "--hard", f"HEAD~{state.behind}")
    commit(state.ahead, "Change the parser")
    write("lexer", state.staged, "new\n" * 5)
    git("add", ".")
    write("parser", state.modified, "new\n" * 7)
    write("note", state.untracked, "note\n")
