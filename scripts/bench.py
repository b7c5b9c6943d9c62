"""What the benchmarks share: a scratch home that we are installed in, repositories, payloads, and timing in turns."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from statusline_theme import hosts
from statusline_theme.install.launcher import words_of

assert sys.platform != "win32", "the benchmark needs posix_spawn"

BARE = [sys.executable, "-I", "-S", "-c", "pass"]

Command = list[str]
Payload = dict[str, Any]


class Bench:
    def __init__(self, home: Path, rounds: int) -> None:
        self.home = home
        self.rounds = rounds
        self.env = {"HOME": str(home), "PATH": os.environ["PATH"], "COLUMNS": "120", "LANG": "C.UTF-8"}
        self.env["CLAUDE_PID"] = str(os.getpid())
        self.call(sys.executable, "-m", "statusline_theme", "install", "--host", "claude", "--yes")
        settings = json.loads((home / ".claude/settings.json").read_bytes())
        self.ours = words_of(settings["statusLine"]["command"], str(home))
        # By its first or last word: the folders of a command that must not share our records or caches.
        self.own_variables: dict[str, dict[str, str]] = {}
        self._started = int(time.time())
        self._turns = itertools.count()

    def call(self, *words: str | Path) -> None:
        subprocess.run(words, env=self.env, check=True, capture_output=True)

    def set_status(self, status: str, session: str = "") -> None:
        """As Claude Code does, for the process in CLAUDE_PID."""
        file = self.home / f".claude/sessions/{self.env['CLAUDE_PID']}.json"
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps({"sessionId": session, "cwd": str(self.home), "startedAt": 0, "status": status}))

    def repository(self, name: str, files: int) -> Path:
        root = self.home / name
        for number in range(files):
            file = root / f"d{number // 100}/f{number}.txt"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(str(number))
        time.sleep(1)  # git re-reads files that are as new as its index
        for words in ("init -b main", "add .", "-c gc.auto=0 -c user.name=a -c user.email=a@example.com commit -m a"):
            self.call("git", "-C", root, *words.split())
        return root

    def payload(self, folder: Path, active: bool = False, moved: bool = False) -> Payload:
        payload: Payload = json.loads(Path(hosts.sample_file("claude")).read_bytes())
        payload["cwd"] = payload["workspace"]["current_dir"] = payload["workspace"]["project_dir"] = str(folder)
        payload["transcript_path"] = str(self.home / "transcript.jsonl")
        turn = next(self._turns)
        for window in payload["rate_limits"].values():
            window["resets_at"] = self._started + 8000
        payload["rate_limits"]["five_hour"]["resets_at"] += 60 * (turn % 97) * moved
        # As in a real session, the wall clock moves even when nothing else does.
        payload["cost"]["total_duration_ms"] += int((time.time() - self._started) * 1000)
        payload["cost"]["total_api_duration_ms"] += turn * active
        payload["cost"]["total_cost_usd"] += turn * active / 100
        return payload

    def once(self, command: Command, payload: Payload) -> float:
        source = self.home / "payload.json"
        source.write_text(json.dumps(payload))
        os.chdir(payload["cwd"])
        streams = [(0, str(source), os.O_RDONLY), (1, str(self.home / "output"), os.O_WRONLY | os.O_CREAT)]
        actions = [(os.POSIX_SPAWN_OPEN, number, path, flags, 0o600) for number, path, flags in streams]
        env = self.env | self.own_variables.get(command[0], self.own_variables.get(command[-1], {}))
        started = time.perf_counter()
        status = os.waitpid(os.posix_spawn(command[0], command, env, file_actions=actions), 0)[1]
        elapsed = time.perf_counter() - started
        if status:
            sys.exit(f"{command[0]} failed")
        return elapsed

    def case(self, title: str, commands: dict[str, Command], payload: Callable[[], Payload], rounds: int = 0) -> None:
        commands = {"bare": BARE, **commands}
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(2 + (rounds or self.rounds)):
            for name, command in commands.items():
                times[name].append(self.once(command, payload()))
        medians = {name: statistics.median(found[2:]) for name, found in times.items()}
        bare = medians.pop("bare")
        results = ", ".join(f"{name} {median / bare:.2f}x" for name, median in medians.items())
        print(f"{title:<44} bare {bare * 1000:4.1f} ms | {results}", flush=True)

    def peak_megabytes(self, command: Command, payload: Payload) -> float:
        """By GNU time: a child of this process would inherit its much higher peak."""
        words = ["/usr/bin/time", "-f", "%M", *command]
        done = subprocess.run(words, input=json.dumps(payload).encode(), env=self.env, capture_output=True, check=True)
        return int(done.stderr.split()[-1]) / 1024
