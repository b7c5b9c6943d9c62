"""Measures single calls of the installed command, and the resident's memory. benchmark_hour.py measures an hour.

    python scripts/benchmark.py [PART...]

Everything runs in scratch homes. The commands of a case take turns, so that a busy moment slows them all alike.
"""

import argparse
import itertools
import json
import platform
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
from bench import Home, Payload, new_repository
from bench_host import StandInHost

from statusline_theme import hosts

BARE_PYTHON = shlex.join([sys.executable, "-I", "-S", "-c", "pass"])
CONFIG = ".config/statusline-theme/config.toml"


class Session:
    """A Claude Code session in a home of its own, with todos, subagents and a transcript of any size."""

    def __init__(self, scratch: Path, folder: Path, theme: str = "default") -> None:
        self.home = Home(scratch)
        self.folder = folder
        self.command = self.home.install(theme)
        self._log = self.home.write(".claude/projects/work/s.jsonl", "")
        self._started = time.time()
        self._turns = itertools.count()
        self._turn = 0

    def fill(self, megabytes: float, agents: int = 1, result_bytes: int = 4000) -> None:
        for number, status in enumerate(("completed", "completed", "in_progress", "pending", "pending"), 1):
            self.home.write(f".claude/tasks/s/{number}.json", json.dumps({"subject": "A step", "status": status}))
        for number in range(agents):
            about = {"agentType": "Explore", "description": "Map it", "toolUseId": str(number), "finished": number > 0}
            stem = f".claude/projects/work/s/subagents/agent-{number}"
            self.home.write(f"{stem}.meta.json", json.dumps(about))
            self.home.write(f"{stem}.jsonl", json.dumps(self._reply() | {"isSidechain": True}) + "\n")
        while self._log.stat().st_size < megabytes * 10**6:
            self._log_turn("Bash", result_bytes)

    def refresh(self) -> Payload:
        """Return a payload in which only the clock has moved."""
        payload: Payload = json.loads(Path(hosts.sample_file("claude")).read_bytes())
        payload["cwd"] = payload["workspace"]["current_dir"] = payload["workspace"]["project_dir"] = str(self.folder)
        payload["session_id"] = "s"
        payload["transcript_path"] = str(self._log)
        for window in payload["rate_limits"].values():
            window["resets_at"] = int(self._started) + 8000
        payload["cost"]["total_duration_ms"] += int((time.time() - self._started) * 1000)
        payload["cost"]["total_api_duration_ms"] += self._turn
        payload["cost"]["total_cost_usd"] += self._turn / 100
        return payload

    def after_reading(self) -> Payload:
        self._log_turn("Read")
        return self.refresh()

    def after_writing(self) -> Payload:
        self._log_turn("Edit")
        return self.refresh()

    def host(self, command: str | None = None, shell: str = "dash") -> closing[StandInHost]:
        return closing(self.home.host(command or self.command, self.folder, shell))

    def _log_turn(self, tool: str, result_bytes: int = 4000) -> None:
        self._turn = next(self._turns)
        call = {"type": "tool_use", "id": f"c{self._turn}", "name": tool, "input": {"command": "cd app && npm test"}}
        result = {"type": "tool_result", "tool_use_id": call["id"], "content": 'a "line"\n' * (result_bytes // 12)}
        turn = _entry("user", content="Go on"), self._reply(call), _entry("user", content=[result]), self._reply()
        with self._log.open("a", encoding="utf-8") as log:
            log.writelines(json.dumps(entry) + "\n" for entry in turn)

    def _reply(self, *calls: object) -> Payload:
        usage = {"input_tokens": 200, "cache_read_input_tokens": 40_000, "output_tokens": 300}
        reason = "tool_use" if calls else "end_turn"
        return _entry("assistant", id=f"m{next(self._turns)}", content=calls, usage=usage, stop_reason=reason)


def _entry(kind: str, **message: object) -> Payload:
    return {"type": kind, "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), "message": message}


def measure(
    title: str,
    session: Session,
    payload: Callable[[], Payload],
    command: str | None = None,
    shell: str = "dash",
    rounds: int = 100,
) -> None:
    """Print a call's mean CPU and its median and longest time, beside the time of a bare interpreter."""
    with session.host(command, shell) as host, session.host(BARE_PYTHON) as bare:
        for _ in range(3):
            host.call(payload())
        before = host.cpu_seconds()
        times = []
        bare_times = []
        for _ in range(rounds):
            times.append(host.call(payload()).seconds * 1000)
            bare_times.append(bare.call({}).seconds * 1000)
        cpu = (host.end_leftovers() - before) * 1000 / rounds
    median = statistics.median(times)
    ratio = median / statistics.median(bare_times)
    print(f"{title:<48} CPU {cpu:6.1f} ms | takes {median:6.1f} ms, {ratio:5.2f}x bare, at most {max(times):.0f} ms")


def calls(scratch: Path) -> None:
    small = Session(scratch, new_repository(scratch, 50))
    measure("refresh, dash", small, small.refresh)
    measure("refresh, bash", small, small.refresh, shell="bash")
    measure("refresh, Python client", small, small.refresh, small.home.python_client())
    measure("after a tool that reads", small, small.after_reading)
    measure("after a tool that writes, 50 files", small, small.after_writing)
    large = Session(scratch, new_repository(scratch, 20_000))
    measure("after a tool that writes, 20,000 files", large, large.after_writing)

    def after_changing_theme() -> Payload:
        small.home.write("changing.toml", f'extends = "default"\n# {time.time()}')
        return small.refresh()

    measure(
        "after the theme changes", small, after_changing_theme, f"{small.command} --theme ~/changing.toml", rounds=20
    )
    small.home.write(CONFIG, "resident = false")
    measure("refresh, with no resident", small, small.refresh, rounds=40)
    measure("after a tool that writes, with no resident", small, small.after_writing, rounds=40)
    by_hand = shlex.join([str(Path(sys.executable).with_name("statusline-theme")), "render"])
    measure("refresh, `statusline-theme render`", small, small.refresh, by_hand, rounds=40)


def activity(scratch: Path) -> None:
    repository = new_repository(scratch, 50)
    for title, megabytes, agents in [("50 kB transcript", 0.05, 1), ("100 MB", 100, 1), ("300 subagents", 0.05, 300)]:
        session = Session(scratch, repository, "hud")
        session.fill(megabytes, agents)
        seconds = _catch_up(session)
        measure(f"hud, {title}, caught up in {seconds:.1f} s", session, session.refresh)
        measure("  after a tool that reads", session, session.after_reading)


def _catch_up(session: Session) -> float:
    """Return the seconds until a line has the totals of the whole transcript."""
    session.home.write("totals.toml", 'line.1.left = ["read {{ session.output_tokens }} {{ tools.total }}"]')
    started = time.monotonic()
    with session.host(f"{session.command} --theme ~/totals.toml") as host:
        while "read " not in host.call(session.refresh()).output:
            if time.monotonic() - started > 600:
                sys.exit("the transcript was never read")
            time.sleep(0.1)
    return time.monotonic() - started


def sessions(scratch: Path) -> None:
    session = Session(scratch, new_repository(scratch, 50))
    session.home.fill_ledger()
    session.home.write("shared.toml", 'extends = "default"\nline.1.left = ["...", "today", "others"]')
    with ExitStack() as others:
        for number in range(20):
            host = others.enter_context(session.host())
            state = {"sessionId": str(number), "status": "busy"}
            session.home.write(f".claude/sessions/{host.id}.json", json.dumps(state))
            host.call(session.refresh() | {"session_id": str(number)})
        command = f"{session.command} --theme ~/shared.toml"
        # There are enough rises for the ledger to be compacted a few times.
        measure("20 other sessions, 13 months of 50 projects", session, session.after_reading, rounds=400)
        measure("  with `today` and `others`", session, session.after_reading, command, rounds=400)
        session.home.write(f".claude/sessions/{host.id}.json", json.dumps(state | {"status": "waiting"}))
        measure("  while one of them waits", session, session.after_reading, command, rounds=400)


def growth(scratch: Path) -> None:
    session = Session(scratch, scratch)
    for count in (20, 200, 2000):
        segments = [f"{{{{ cost.usd | money }}}} {number}" for number in range(count)]
        session.home.write("many.toml", f"line.1.left = {json.dumps(segments)}")
        measure(f"{count} segments", session, session.refresh, f"{session.command} --theme ~/many.toml", rounds=20)
    for kilobytes in (30, 300, 3000):
        padded = session.refresh() | {"padding": [{"text": "x" * 86}] * kilobytes * 10}
        measure(f"a payload of {kilobytes} kB", session, padded.copy, rounds=20)
    task = {"agentType": "general", "label": "Review the parser", "tokenCount": 4200, "contextWindowSize": 200000}
    for count in (10, 100, 1000):
        busy = session.refresh() | {"columns": 100, "tasks": [task | {"id": str(number)} for number in range(count)]}
        measure(f"{count} subagents' rows", session, busy.copy, rounds=20)


def hanging(scratch: Path) -> None:
    session = Session(scratch, new_repository(scratch, 5))
    for name in ("git", "gh", "slow"):
        session.home.write(f"bin/{name}", "#!/bin/sh\nexec sleep 10").chmod(0o755)
    session.home.variables["PATH"] = f"{session.home.path}/bin:{session.home.variables['PATH']}"
    session.home.write("all.toml", 'line.1.left = ["model", "git", "pr", "context", "{{ command.slow }}"]')
    session.home.write(CONFIG, 'allow.gh = true\ncommand.slow.run = ["slow"]')
    measure("git, gh and a command hang", session, session.after_writing, f"{session.command} --theme ~/all.toml")


def memory(scratch: Path) -> None:
    repository = new_repository(scratch, 50)
    _measure_memory("no alert", Session(scratch, repository, "dashboard"))
    session = Session(scratch, repository, "dashboard")
    session.home.add_every_alert()
    _measure_memory("every alert", session)


def _measure_memory(title: str, session: Session) -> None:
    """Print the resident's memory as its calls add up. Now and then the session waits, which sounds any such alert."""
    with session.host() as host:
        for number in range(1, 100_001):
            if number % 1000 in (1, 11):
                status = "waiting" if number % 1000 == 1 else "busy"
                state = {"sessionId": "s", "status": status, "statusUpdatedAt": (time.time() - 5) * 1000}
                session.home.write(f".claude/sessions/{host.id}.json", json.dumps(state))
            host.call(session.after_writing() if number % 50 == 0 else session.refresh())
            if number in (100, 10_000, 100_000):
                resident = min(host.leftovers(), key=psutil.Process.create_time)
                megabytes = resident.memory_full_info().uss / 10**6
                print(f"{title}: after {number:,} calls, the resident has {megabytes:.1f} MB of its own", flush=True)


def silence(scratch: Path) -> None:
    """Measure a resident that gets no call, with and without an alert that makes it watch for a wait."""
    seconds = 180
    configs = {"no alert": "", "an alert on a wait": '[[alert]]\nwhen = "session.needs_approval"\nrun = ["true"]'}
    with ExitStack() as stack:
        silent = {}
        for title, config in configs.items():
            session = Session(scratch, scratch)
            session.home.write(CONFIG, config)
            silent[title] = stack.enter_context(session.host())
            state = {"sessionId": "s", "status": "idle"}
            session.home.write(f".claude/sessions/{silent[title].id}.json", json.dumps(state))
            for _ in range(3):
                silent[title].call(session.refresh())
        time.sleep(5)
        before = {title: host.cpu_seconds() for title, host in silent.items()}
        time.sleep(seconds)
        for title, host in silent.items():
            assert host.leftovers(), "the resident has ended"
            print(f"no call, {title}: {(host.cpu_seconds() - before[title]) * 3600 / seconds:.2f} s of CPU an hour")


def main() -> None:
    parts = {part.__name__: part for part in (calls, activity, sessions, growth, hanging, memory, silence)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    options = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {psutil.cpu_count()} cores")
    for name in options.parts or parts:
        # A program that hangs may have its failure recorded while the folder is removed.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            parts[name](Path(scratch).resolve())


if __name__ == "__main__":
    main()
