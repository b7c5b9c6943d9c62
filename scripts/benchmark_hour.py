"""CPU seconds an hour, ours and the peers': a recorded session replayed in real time, and then idle refreshes.

    python scripts/benchmark_hour.py [--other PROGRAM] [SCENE...]

Every program gets the same calls, in turn, through `SHELL -c`, and is charged for all that it starts. The peers are
those on PATH. `--other` names another version's `statusline-theme`, to measure it beside this one.
"""

import argparse
import json
import random
import shlex
import shutil
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import recordings
from bench import OUR_PROGRAM, Home, Payload, new_repository
from private_desktop import Desktop

from statusline_theme import hosts
from statusline_theme.system import package

NATIVE_PEERS = {"ccline": [], "oh-my-posh": ["claude"]}
NODE_PEERS: dict[str, list[str]] = {"ccstatusline": [], "claude-hud": []}
CLAUDE_HUD_ROWS = {"display": {"showTools": True, "showAgents": True, "showTodos": True}}
BUNDLED_THEMES = sorted(path.stem for path in Path(package.bundled("themes")).glob("*.toml") if path.stem != "base")
# The calls of the recording "claude-parser" that differ from the one before in more than the duration.
CALLS = [json.loads(line) for line in Path(__file__).with_name("claude_calls.jsonl").read_text("utf-8").splitlines()]
BEGAN = CALLS[0]["time"]
WORK_SECONDS = 60
# This is a multiple of each period at which we ask git.
IDLE_SECONDS = 150


@dataclass
class Scene:
    files: int
    sessions: tuple[int, ...] = (1, 4)
    shells: tuple[str, ...] = ("dash", "bash")
    themes: tuple[str, ...] = ("default", "dashboard")
    peers: tuple[str, ...] = tuple(NATIVE_PEERS)
    with_python_client: bool = True
    refresh: int = 10
    transcript_megabytes: int = 0
    # Whether the default theme is also measured as Codex CLI's provider.
    with_codex: bool = False
    # Whether it is also measured with every ready alert on. The recorded minute has one wait, which is notified.
    with_alerts: bool = False


SCENES = {
    "small": Scene(50),
    "medium": Scene(2000),
    "large": Scene(20_000),
    "codex": Scene(50, (1,), ("dash",), ("default",), with_python_client=False, with_codex=True),
    "codex-medium": Scene(2000, (1,), ("dash",), ("default",), with_python_client=False, with_codex=True),
    "alerts": Scene(50, (1, 4), ("dash",), ("default",), with_python_client=False, with_alerts=True),
    "themes": Scene(50, (1,), ("dash",), tuple(BUNDLED_THEMES), with_python_client=False),
    "transcript": Scene(2000, (1,), ("dash",), ("hud",), tuple(NODE_PEERS), False, refresh=2, transcript_megabytes=20),
}


class Contender:
    """One program under one shell, with a host for each of its sessions."""

    def __init__(self, name: str, home: Home, command: str, shell: str, sessions: int, repository: Path) -> None:
        self.name = name
        self.shell = shell
        self.hosts = [home.host(command, repository, shell) for _ in range(sessions)]
        self._home = home
        self._repository = repository
        self._resets_at = int(time.time()) + 9000
        self._began = time.time()
        # Seconds of CPU.
        self.start = self.work = self.idle = 0.0

    def steps(self, session: int) -> list[recordings.Step]:
        recorded = recordings.steps("claude-parser", self._home.path)
        return [self._own(step, session) for step in recorded if "moment" not in step]

    def change_files(self, step: recordings.Step) -> None:
        recordings.change_files(step, self._home.path)

    def lengthen_transcript(self, session: int, megabytes: int) -> None:
        entries = [step for step in self.steps(session) if "entry" in step and "subagents" not in step["append"]]
        log = Path(self._own(CALLS[0], session)["payload"]["transcript_path"])
        while megabytes * 10**6 > (log.stat().st_size if log.exists() else 0):
            for step in entries:
                self.change_files(step)

    def call(self, session: int, second: float) -> None:
        latest = [call for call in CALLS if call["time"] - BEGAN <= second][-1]
        payload = self._own(latest, session)["payload"]
        payload["rate_limits"] = {"five_hour": {"used_percentage": 23, "resets_at": self._resets_at}}
        payload["cost"]["total_duration_ms"] = int((time.time() - self._began) * 1000)
        if not self.hosts[session].call(payload).output.strip():
            raise SystemExit(f"{self.name} printed nothing")

    def warm_up(self, second: float) -> float:
        """Make the calls that start any resident. Return the CPU so far."""
        for session in [*range(len(self.hosts))] * 2:
            self.call(session, second)
        return sum(host.cpu_seconds() for host in self.hosts)

    def end_leftovers(self) -> float:
        return sum(host.end_leftovers() for host in self.hosts)

    def per_hour(self, minutes_at_work: int) -> float:
        """Each session starts once in the hour."""
        idle_minute = self.idle * 60 / IDLE_SECONDS
        return self.start + self.work * minutes_at_work + idle_minute * (60 - minutes_at_work)

    def _own(self, recorded: object, session: int) -> Payload:
        """Give a part of the recording this session's id, process and folders."""
        process = self.hosts[session].id
        text = json.dumps(recorded).replace(CALLS[0]["payload"]["session_id"], f"session-{process}")
        text = text.replace("sessions/8.json", f"sessions/{process}.json").replace("/home/u/", f"{self._home.path}/")
        # Without its recorded time, a change of state counts from when its file is written.
        text = text.replace("statusUpdatedAt", "recordedAt")
        own: Payload = json.loads(text.replace(f"{self._home.path}/demo", str(self._repository)))
        return own


class CodexContender(Contender):
    """Our provider under a stand-in for Codex CLI, whose snapshot follows the figures of the recorded session."""

    def __init__(self, home: Home, repository: Path) -> None:
        home.run(*OUR_PROGRAM, "install", "--host", "codex", "--yes")
        server = tomllib.loads((home.path / ".codex/config.toml").read_text("utf-8"))["mcp_servers"]["statusline-theme"]
        super().__init__("default, Codex", home, "", "dash", 1, repository)
        self.hosts[0].words = [server["command"], *server["args"]]
        self._snapshot = json.loads(Path(hosts.sample_file("codex")).read_bytes())
        self._snapshot["thread"]["workspace"]["cwd"] = str(repository)
        for window in ("primary_limit", "secondary_limit"):
            self._snapshot["account"]["rate_limits"][0][window]["resets_at"] = self._resets_at

    def call(self, session: int, second: float) -> None:
        latest = [call for call in CALLS if call["time"] - BEGAN <= second][-1]["payload"]
        thread = self._snapshot["thread"]
        earlier = json.dumps(thread)
        thread["agent"]["state"] = "working" if second < WORK_SECONDS else "ready"
        thread["usage"]["context"]["used_tokens"] = latest["context_window"]["total_input_tokens"]
        thread["usage"]["total"]["output_tokens"] = latest["cost"]["total_api_duration_ms"]
        # Codex reads after each change, besides its read every second.
        if json.dumps(thread) != earlier:
            self.read()

    def read(self) -> None:
        parameters = {"_meta": {"com.openai/codex-statusline-state": self._snapshot}}
        if "gpt" not in self.hosts[0].call_child({"id": 1, "method": "resources/read", "params": parameters}).output:
            raise SystemExit(f"{self.name} drew nothing")

    def warm_up(self, second: float) -> float:
        self.read()
        return super().warm_up(second)


def programs(
    scratch: Path, scene: Scene, other: str | None, desktop: Desktop | None
) -> Iterator[tuple[str, Home, str]]:
    """Yield each program's name, a home for it, and its command."""
    for peer in scene.peers:
        if path := shutil.which(peer):
            home = Home(scratch)
            home.write(".claude/plugins/claude-hud/config.json", json.dumps(CLAUDE_HUD_ROWS))
            yield peer, home, shlex.join([path, *(NATIVE_PEERS | NODE_PEERS)[peer]])
    for theme in scene.themes:
        home = Home(scratch)
        yield theme, home, home.install(theme)
    if desktop:
        home = Home(scratch)
        home.variables["DBUS_SESSION_BUS_ADDRESS"] = desktop.address
        home.add_every_alert()
        yield "every alert", home, home.install()
    if scene.with_python_client:
        home = Home(scratch)
        home.install()
        yield "Python client", home, home.python_client()
    if scene.with_python_client and other:
        home = Home(scratch)
        yield "other version", home, home.install(program=[other])


Event = tuple[float, Callable[[], object]]


def work_events(scene: Scene, contenders: list[Contender], repository: Path) -> Iterator[Event]:
    """Yield each event of the recorded minute with its second. The sessions are spread over one refresh."""
    sessions = len(contenders[0].hosts)
    edited = next(call["time"] - BEGAN for call in CALLS if call["payload"]["cost"]["total_lines_added"])
    for session in range(sessions):
        offset = session * scene.refresh / sessions
        for contender in contenders:
            second = 0.0
            for step in contender.steps(session):
                second = max(second, step.get("time", 0) - BEGAN)
                yield offset + second, partial(contender.change_files, step)
        yield offset + edited - 1, partial((repository / f"d0/f{session}.txt").write_text, "edited")
        refreshes = range(scene.refresh, WORK_SECONDS + 1, scene.refresh)
        for second in [*[call["time"] - BEGAN for call in CALLS], *refreshes]:
            yield offset + second, partial(call_each, contenders, session, second)


def idle_events(scene: Scene, contenders: list[Contender]) -> Iterator[Event]:
    sessions = len(contenders[0].hosts)
    for session in range(sessions):
        for second in range(scene.refresh, IDLE_SECONDS + 1, scene.refresh):
            yield second - session * scene.refresh / sessions, partial(call_each, contenders, session, WORK_SECONDS)


def codex_reads(contenders: list[Contender], seconds: int) -> Iterator[Event]:
    for contender in contenders:
        if isinstance(contender, CodexContender):
            for second in range(seconds):
                yield second + 0.9, contender.read


def call_each(contenders: list[Contender], session: int, second: float) -> None:
    """The order is random, since the first call after a pause is slower."""
    for contender in random.sample(contenders, len(contenders)):
        contender.call(session, second)


def play_events(events: list[Event]) -> None:
    began = time.monotonic()
    for second, event in sorted(events, key=lambda event: event[0]):
        time.sleep(max(began + second - time.monotonic(), 0))
        event()


def play(scratch: Path, name: str, other: str | None, desktop: Desktop | None) -> None:
    scene = SCENES[name]
    repository = new_repository(scratch, scene.files)
    groups = [
        [
            Contender(*program, shell, sessions, repository)
            for shell in scene.shells
            for program in programs(scratch, scene, other, desktop)
        ]
        for sessions in scene.sessions
    ]
    if scene.with_codex:
        groups[0].append(CodexContender(Home(scratch), repository))
    everyone = [contender for group in groups for contender in group]
    try:
        for contender in everyone:
            contender.lengthen_transcript(0, scene.transcript_megabytes)
            contender.start = contender.warm_up(0)
        if scene.transcript_megabytes:  # Reading it is a part of the start.
            time.sleep(5)
            for contender in everyone:
                contender.start = contender.warm_up(0)
        work = [event for group in groups for event in work_events(scene, group, repository)]
        play_events([*work, *codex_reads(everyone, WORK_SECONDS)])
        for contender in everyone:
            contender.work = contender.end_leftovers() - contender.start
        before_idle = [contender.warm_up(WORK_SECONDS) for contender in everyone]
        idle = [event for group in groups for event in idle_events(scene, group)]
        play_events([*idle, *codex_reads(everyone, IDLE_SECONDS)])
        for contender, before in zip(everyone, before_idle, strict=True):
            contender.idle = contender.end_leftovers() - before
    finally:
        for host in [host for contender in everyone for host in contender.hosts]:
            host.close()
    for group in groups:
        report(name, scene, group)
    if desktop:
        print(f"  {len(desktop.shown())} notification(s) for {sum(scene.sessions)} wait(s)")


def report(name: str, scene: Scene, group: list[Contender]) -> None:
    print(f"{name}: {scene.files:,} files, {len(group[0].hosts)} session(s), a refresh every {scene.refresh} s")
    print("  CPU seconds an hour with 1, 15 and 60 minutes of work, and as a share of the cheapest peer's")
    for contender in group:
        peers = [peer for peer in group if peer.name in scene.peers and peer.shell == contender.shell]
        columns = []
        for minutes in (1, 15, 60):
            seconds = contender.per_hour(minutes)
            share = f"{seconds / min(peer.per_hour(minutes) for peer in peers):6.2f}" if peers else ""
            columns.append(f"{seconds:8.2f}{share}")
        print(f"  {contender.shell:<5}{contender.name:<15}{' |'.join(columns)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--other", metavar="PROGRAM")
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    options = parser.parse_args()
    for name in options.scenes or SCENES:
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
            desktop = Desktop(stack) if SCENES[name].with_alerts else None
            if desktop:
                desktop.start_server()
            play(Path(scratch).resolve(), name, options.other, desktop)


if __name__ == "__main__":
    main()
