"""What the benchmarks share: scratch homes that we are installed in, and repositories."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from bench_host import StandInHost

from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.install.launcher_files import python_client_words
from statusline_theme.sources.sessions.ledger.file import as_line, as_share, day_of, file_content

OUR_PROGRAM = [sys.executable, "-m", "statusline_theme"]

Payload = dict[str, Any]


class Home:
    """A new home below `scratch`. No two share a cache or a record, so no program does another's work."""

    def __init__(self, scratch: Path) -> None:
        self.path = Path(tempfile.mkdtemp(dir=scratch))
        self.variables = {
            "HOME": str(self.path),
            "XDG_RUNTIME_DIR": str(scratch),
            "PATH": os.environ["PATH"],
            "COLUMNS": "120",
            "LANG": "C.UTF-8",
        }

    def run(self, *words: str | Path) -> None:
        subprocess.run(words, env=self.variables, cwd=self.path, check=True, capture_output=True)

    def write(self, name: str, text: str) -> Path:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def install(self, theme: str = "default", program: list[str] = OUR_PROGRAM) -> str:
        """Install the line in Claude Code, and return the command that is then in its settings."""
        self.run(*program, "use", theme)
        self.run(*program, "install", "--host", "claude", "--yes")
        settings = json.loads((self.path / ".claude/settings.json").read_bytes())
        return str(settings["statusLine"]["command"])

    def add_every_alert(self) -> None:
        self.run(*OUR_PROGRAM, "alert", "add", *READY_ALERTS)

    def fill_ledger(self) -> None:
        """Write a ledger of 13 months, on each day of which 50 projects have each used two models."""
        projects = [f"code/project-{number}" for number in range(50)]
        spenders = [("claude", project, model) for project in projects for model in ("Opus 4.6", "Sonnet 4.6")]
        shares = [as_share(spender, {"usd": 0.123456}) for spender in spenders]
        spent = {"claude": {"usd": 12.3456}, "copilot": {"credits": 1.5}}
        run = {"first": 1.7e9, "at": 1.7e9, "start": 1.7e9, "totals": {"usd": 12.345678}}
        days = [day_of(time.time(), before) for before in range(396, -1, -1)]
        share_lines = [as_line({"shares_of": day, "shares": shares}) for day in days]
        other_lines = [as_line({"run": f"{number:016x}", **run}) for number in range(1000)]
        other_lines += [as_line({"day": day, "spent": spent}) for day in days]
        self.write(".local/state/statusline-theme/ledger.jsonl", file_content(share_lines, other_lines).decode())

    def python_client(self) -> str:
        """Return the command that starts the Python client, once the line is installed."""
        words = python_client_words(self.path / ".local/state/statusline-theme")
        return shlex.join([*words, "render", "--host", "claude"])

    def host(self, command: str, folder: Path, shell: str = "dash") -> StandInHost:
        return StandInHost([shell, "-c", command], self.variables, folder)


def new_repository(scratch: Path, files: int) -> Path:
    home = Home(scratch)
    for number in range(files):
        home.write(f"code/d{number // 100}/f{number}.txt", str(number))
    time.sleep(1)  # Git reads again any file that is as new as its index.
    for words in ("init -b main", "add .", "-c gc.auto=0 -c user.name=a -c user.email=a@example.com commit -m a"):
        home.run("git", "-C", "code", *words.split())
    return home.path / "code"
