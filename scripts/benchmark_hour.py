"""CPU seconds an hour, ours and the peers': a recorded session replayed in real time, and then idle refreshes.

    python scripts/benchmark_hour.py [SCENE...]

Every program gets the same calls, in turn, and is charged for all that it starts. This needs Linux.
"""

import ctypes
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

assert sys.platform != "win32", "the benchmark needs posix_spawn"

import recordings
from bench import BARE, Bench, Command, Payload

# What each peer takes, and the theme of ours that shows the same things as its default line.
PEERS = {
    "ccline": ([], 'line.1.left = ["model", "dir", "git", "context"]'),
    "oh-my-posh": (["claude"], 'look = "powerline"\nline.1.left = ["dir", "git", "changes", "model", "context"]'),
    "ccstatusline": ([], 'line.1.left = ["model", "context", "git", "diff"]'),
    "claude-hud": ([], 'extends = "hud"'),
}
CLAUDE_HUD_ROWS = {"display": {"showTools": True, "showAgents": True, "showTodos": True}}
# The calls of the recording "claude-parser" that differ from the one before in more than the duration.
CALLS = [json.loads(line) for line in Path(__file__).with_name("claude_calls.jsonl").read_text("utf-8").splitlines()]
BEGAN, WORK_SECONDS = CALLS[0]["time"], 60
_SET_CHILD_SUBREAPER = 36


@dataclass
class Scene:
    files: int
    sessions: tuple[int, ...] = (1, 4)
    refresh: int = 10
    idle_seconds: int = 120
    transcript_megabytes: int = 0
    peers: tuple[str, ...] = tuple(PEERS)


SCENES = {
    "small": Scene(50),
    "medium": Scene(2000),
    "large": Scene(20_000),
    "transcript": Scene(2000, (1,), 2, 60, 20, ("ccstatusline", "claude-hud")),
}


@dataclass
class Program:
    command: Command
    variables: dict[str, str] = field(default_factory=dict)
    # Seconds of CPU, and of each call from its start to its end, by whether the session was at work.
    cpu: dict[bool, float] = field(default_factory=lambda: defaultdict(float))
    waits: dict[bool, list[float]] = field(default_factory=lambda: defaultdict(list))

    def call(self, variables: dict[str, str], payload: Path, at_work: bool) -> None:
        streams = [(0, str(payload), os.O_RDONLY), (1, os.devnull, os.O_WRONLY)]
        actions = [(os.POSIX_SPAWN_OPEN, number, path, flags, 0) for number, path, flags in streams]
        started = time.perf_counter()
        process = os.posix_spawn(self.command[0], self.command, variables | self.variables, file_actions=actions)
        _, status, usage = os.wait4(process, 0)
        self.waits[at_work].append(time.perf_counter() - started)
        if status:
            sys.exit(f"{self.command[0]} failed")
        try:
            while True:  # what it left running has become our child
                self.cpu[at_work] += usage.ru_utime + usage.ru_stime
                usage = os.wait4(-1, 0)[2]
        except ChildProcessError:
            return

    def per_hour(self, scene: Scene, minutes_at_work: int) -> float:
        at_work, idle = self.cpu[True] / WORK_SECONDS, self.cpu[False] / scene.idle_seconds
        return 60 * (at_work * minutes_at_work + idle * (60 - minutes_at_work))


class Desk:
    """One home, with some sessions in one repository."""

    def __init__(self, bench: Bench, scene: Scene, repository: Path, processes: list[int]) -> None:
        self.scene, self.repository, self.processes = scene, repository, processes
        self.home = Path(tempfile.mkdtemp(dir=bench.home))
        self.variables = bench.env | {"HOME": str(self.home)}
        self.resets_at = int(time.time()) + 9000
        (self.home / ".claude/plugins/claude-hud").mkdir(parents=True)
        (self.home / ".claude/plugins/claude-hud/config.json").write_text(json.dumps(CLAUDE_HUD_ROWS))
        self.programs = {"bare": Program(BARE), "default": self._ours(bench, "default", 'extends = "default"')}
        for name in scene.peers:
            if path := shutil.which(name):
                words, theme = PEERS["claude-hud"] if scene.transcript_megabytes else PEERS[name]
                self.programs |= {name: Program([path, *words]), f"ours as {name}": self._ours(bench, name, theme)}

    def _ours(self, bench: Bench, name: str, theme: str) -> Program:
        """With records and caches of its own, so that no other does its work."""
        (file := self.home / f"{name}.toml").write_text(theme)
        folders = {f"XDG_{kind}_HOME": str(self.home / name / kind) for kind in ("CACHE", "STATE")}
        return Program([*bench.ours, "--theme", str(file)], folders)

    def _own(self, recorded: object, process: int) -> Payload:
        """With the session's own id and process."""
        text = json.dumps(recorded).replace(CALLS[0]["payload"]["session_id"], f"session-{process}")
        text = text.replace("sessions/8.json", f"sessions/{process}.json").replace("/home/u/", f"{self.home}/")
        own: Payload = json.loads(text.replace(f"{self.home}/demo", str(self.repository)))
        return own

    def prepare(self) -> None:
        """What is done once, such as compiling a theme or reading a long transcript, is not counted."""
        for process in self.processes:
            entries = [step for step in self._steps(process) if "entry" in step and "subagents" not in step["append"]]
            log = Path(self._own(CALLS[0], process)["payload"]["transcript_path"])
            while self.scene.transcript_megabytes * 10**6 > (log.stat().st_size if log.exists() else 0):
                for step in entries:
                    recordings.change_files(step, self.home)
            for _ in range(2):
                self.call(process, 0, time.time())
        for program in self.programs.values():
            program.cpu.clear()
            program.waits.clear()

    def _steps(self, process: int) -> list[recordings.Step]:
        return [
            self._own(step, process) for step in recordings.steps("claude-parser", self.home) if "moment" not in step
        ]

    def events(self, began: float) -> Iterator[tuple[float, Callable[[], object]]]:
        """Each with its second. The sessions are spread over one refresh."""
        for number, process in enumerate(self.processes):
            offset, second = number * self.scene.refresh / len(self.processes), 0.0
            for step in self._steps(process):
                second = max(second, step.get("time", 0) - BEGAN)
                yield offset + second, partial(recordings.change_files, step, self.home)
            edited = next(call["time"] - BEGAN for call in CALLS if call["payload"]["cost"]["total_lines_added"])
            yield offset + edited - 1, partial((self.repository / f"d0/f{number}.txt").write_text, str(process))
            timer = range(self.scene.refresh, WORK_SECONDS + self.scene.idle_seconds + 1, self.scene.refresh)
            for second in [*[call["time"] - BEGAN for call in CALLS], *timer]:
                yield offset + second, partial(self.call, process, second, began + offset)

    def call(self, process: int, second: float, began: float) -> None:
        payload = self._own([call for call in CALLS if call["time"] - BEGAN <= second][-1], process)["payload"]
        payload["rate_limits"] = {"five_hour": {"used_percentage": 23, "resets_at": self.resets_at}}
        os.chdir(self.repository)
        # Each goes first in turn, since the first after a pause is slower.
        names = [*self.programs]
        turn = sum(map(len, self.programs["bare"].waits.values())) % len(names)
        for name in names[turn:] + names[:turn]:
            payload["cost"]["total_duration_ms"] = max(int((time.time() - began) * 1000), 0)
            (file := self.home / "payload.json").write_text(json.dumps(payload))
            self.programs[name].call(self.variables | {"CLAUDE_PID": str(process)}, file, second <= WORK_SECONDS)

    def report(self, name: str) -> None:
        scene, count, bare = self.scene, len(self.processes), self.programs["bare"]
        print(f"{name}: {scene.files:,} files, {count} session{'s' * (count > 1)}, a refresh every {scene.refresh} s")
        print(f"  {'':<22} CPU s an hour, at work for 1 min, 15 min, 60 min | mean idle refresh")
        for label, program in self.programs.items():
            hours = "".join(f"{program.per_hour(scene, minutes):9.2f}" for minutes in (1, 15, 60))
            wait = statistics.mean(program.waits[False]) / statistics.mean(bare.waits[False])
            print(f"  {label:<22} {hours:>48} | {wait:.2f}x", flush=True)


def play(bench: Bench, name: str, processes: list[int]) -> None:
    scene = SCENES[name]
    repository, spare = bench.repository(f"hour-{name}", scene.files), iter(processes)
    desks = [Desk(bench, scene, repository, [next(spare) for _ in range(count)]) for count in scene.sessions]
    for desk in desks:
        desk.prepare()
    began, due, last = time.time(), time.monotonic(), 0.0
    events = sorted([event for desk in desks for event in desk.events(began)], key=lambda event: event[0])
    for second, event in events:
        # Time that is lost to slow peers at work is not made up, or the idle calls would come too close together.
        due = max(due, time.monotonic() - 1) if second <= WORK_SECONDS + scene.refresh else due
        due, last = due + second - last, second
        time.sleep(max(due - time.monotonic(), 0))
        event()
    for desk in desks:
        desk.report(name)


def hour(bench: Bench, names: list[str] | None = None) -> None:
    if sys.platform != "linux":
        print("CPU an hour is measured only on Linux")
        return
    # The hosts' stand-ins must not be our children, since we wait for all of those. They end when this pipe closes.
    its_end, our_end = os.pipe()
    line = "exec 3<&0; for _ in 1 2 3 4 5; do cat <&3 >/dev/null & echo $!; done"
    processes = [*map(int, subprocess.check_output(line, shell=True, stdin=its_end).split())]
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        for name in names or SCENES:
            play(bench, name, processes)
    finally:
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
        os.close(our_end)
        os.close(its_end)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        hour(Bench(Path(folder).resolve(), 0), sys.argv[1:])
