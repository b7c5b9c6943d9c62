"""Times the command that `install` writes against a bare interpreter, and its CPU against any peers on PATH.

    python scripts/benchmark.py [--rounds N] [--only PART]

Everything runs in a scratch HOME. The commands of a case take turns, so that a busy moment slows them all alike.
"""

import argparse
import contextlib
import functools
import itertools
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

assert sys.platform != "win32", "the benchmark needs posix_spawn"

from bench import BARE, Bench, Payload
from benchmark_editor import editor_redraws
from benchmark_hour import hour

from statusline_theme.sources.ledger.file import SPARE_BYTES, day_of
from statusline_theme.system import package


def speed(bench: Bench) -> None:
    (bench.home / "transcript.jsonl").touch()
    bench.set_status("idle")
    small, large = bench.repository("small", 50), bench.repository("large", 20_000)
    unusual = bench.repository("项目-👩🏽‍💻", 5)
    ours = {"ours": bench.ours}
    git = {"git status alone": [shutil.which("git") or "git", "--no-optional-locks", "status", "--porcelain=v2"]}
    bench.case("repeat, 50 files", ours, lambda: bench.payload(small))
    bench.case("repeat, 20,000 files", ours, lambda: bench.payload(large))
    bench.case("repeat, CJK and emoji folder", ours, lambda: bench.payload(unusual))
    bench.case("repeat, with a countdown that has moved", ours, lambda: bench.payload(small, moved=True))
    bench.set_status("busy")
    bench.case("after activity, 50 files", ours | git, lambda: bench.payload(small, active=True))
    bench.call("git", "-C", small, "worktree", "add", linked := bench.home / "linked")
    bench.case("after activity, linked worktree", ours | git, lambda: bench.payload(linked, active=True))
    bench.case("after activity, 20,000 files", ours | git, lambda: bench.payload(large, active=True))
    bench.set_status("idle")
    theme = bench.home / "changing.toml"

    def change_theme() -> Payload:
        theme.write_text(f'extends = "default"\n# {time.time()}')
        return bench.payload(small)

    bench.case("first render after a theme changes", {"ours": [*bench.ours, "--theme", str(theme)]}, change_theme, 30)
    if os.path.exists("/usr/bin/time"):
        bench.once(bench.ours, bench.payload(small))
        bare, warm = (bench.peak_megabytes(command, bench.payload(small)) for command in (BARE, bench.ours))
        print(f"{'peak memory':<44} bare {bare:4.1f} MB | ours {warm - bare:+.1f} MB")


class Session:
    """The files of a Claude Code session, with todos, a subagent at work and a transcript of any size."""

    def __init__(self, bench: Bench, folder: Path, megabytes: int, result_bytes: int = 4000, agents: int = 1) -> None:
        self.bench, self.folder = bench, folder
        self.name = f"session-{megabytes}-{result_bytes}-{agents}"
        self.log = bench.home / f".claude/projects/work/{self.name}.jsonl"
        self._numbers = itertools.count()
        self.save("sessions/1.json", {"sessionId": self.name, "startedAt": time.time() * 1000, "status": "busy"})
        for number, status in enumerate(("completed", "completed", "in_progress", "pending", "pending"), 1):
            self.save(f"tasks/{self.name}/{number}.json", {"subject": f"Step {number}", "status": status})
        for number in range(agents):
            about = {"agentType": "Explore", "description": "Map it", "toolUseId": str(number), "finished": number > 0}
            self.save(f"projects/work/{self.name}/subagents/agent-{number}.meta.json", about)
            self.save(f"projects/work/{self.name}/subagents/agent-{number}.jsonl", self.reply() | {"isSidechain": True})
        with self.log.open("w", encoding="utf-8") as log:
            while log.tell() < max(megabytes * 10**6, 50_000):
                call = {"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "cd app && npm test"}}
                result = {"type": "tool_result", "tool_use_id": "a", "content": 'a "line"\n' * (result_bytes // 12)}
                turn = self.entry("user", content="Go on"), self.reply(call), self.entry("user", content=[result])
                log.writelines(json.dumps(entry) + "\n" for entry in (*turn, self.reply()))

    def save(self, name: str, content: Payload) -> None:
        file = self.bench.home / ".claude" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(content) + "\n")

    def entry(self, kind: str, **message: object) -> Payload:
        return {"type": kind, "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), "message": message}

    def reply(self, *calls: Payload) -> Payload:
        usage = {"input_tokens": 200, "cache_read_input_tokens": 40_000, "output_tokens": 300}
        reason = "tool_use" if calls else "end_turn"
        return self.entry("assistant", id=f"m{next(self._numbers)}", content=calls, usage=usage, stop_reason=reason)

    def payload(self, moved: bool = False) -> Payload:
        own = {"session_id": self.name, "transcript_path": str(self.log)}
        return self.bench.payload(self.folder, moved=moved) | own

    def catch_up(self) -> tuple[float, float]:
        """The seconds until a render has the totals, and the most megabytes that any process held meanwhile."""
        theme, output = self.bench.home / "totals.toml", self.bench.home / "output"
        theme.write_text('line.1.left = ["read {{ session.output_tokens }} {{ tools.total }}"]')
        output.write_text("")
        started, peak = time.monotonic(), 0.0
        while not output.read_text().count("read "):
            if time.monotonic() - started > 600:
                sys.exit("the transcript was never read")
            self.bench.once([*self.bench.ours, "--theme", str(theme)], self.payload())
            for _ in range(10):
                peak = max(peak, peak_of_processes_with(str(theme)))
                time.sleep(0.03)
        return time.monotonic() - started, peak


def peak_of_processes_with(word: str) -> float:
    """In megabytes, on Linux. The process that catches up is nobody's child, so nothing else reports its peak."""
    peaks = [0]
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):  # it may have ended
            if word.encode() in (process / "cmdline").read_bytes():
                peaks.append(int((process / "status").read_text().partition("VmHWM:")[2].split()[0]))
    return max(peaks) / 1024


def activity(bench: Bench) -> None:
    root, hud = bench.repository("activity", 5), {"ours": [*bench.ours, "--theme", "hud"]}
    bench.env["CLAUDE_PID"] = "1"
    for title, megabytes, agents in [
        ("small transcript", 0, 1),
        ("100 MB transcript", 100, 1),
        ("300 subagents", 0, 300),
    ]:
        session = Session(bench, root, megabytes, agents=agents)
        session.catch_up()
        bench.case(f"hud, repeat, {title}", hud, session.payload)
        bench.case("  with a timer that has moved", hud, functools.partial(session.payload, moved=True))
        session.log.unlink()
    for title, result_bytes in [("400 MB", 4000), ("400 MB in lines of 50 MB", 50 * 10**6)]:
        session = Session(bench, root, 400, result_bytes)
        seconds, peak = session.catch_up()
        memory = f"peak {peak:.0f} MB" if peak else "peak not measured"
        print(f"{f'catching up on {title}':<44} {seconds:.0f} s, {memory}", flush=True)
        session.log.unlink()


# For a copy of the package that keeps only the last payload, since no flag turns off the rest alone.
NO_NEWS = """
def record_call(environment, host, sent, fields, now):
    path = last_payload_file(environment, host.name)
    if is_same_but_for_duration(sent, files.read(path, 65536) or b""):
        return files.touch(path, now)
    if not host.is_working(None, environment):  # a refresh is answered at once only for a session with a record
        environment.live.save(live_key(environment, host, fields), {"payload": sent, "process": None})
    environment.any_time(lambda: files.write_private(path, sent, also_as=[last_quota_file(environment)]))
"""


def sessions(bench: Bench) -> None:
    root, state = bench.repository("sessions", 50), bench.home / ".local/state/statusline-theme"
    run = {"first": 1.7e9, "at": 1.7e9, "start": 1.7e9, "totals": {"usd": 12.345678}}
    lines: list[object] = [{"format": 1}, *[{"run": f"{number:016x}", **run} for number in range(1000)]]
    spent = {"claude": {"usd": 12.345678}, "copilot": {"credits": 1.5}}
    lines += [{"day": day_of(time.time(), before), "spent": spent} for before in range(396, -1, -1)]
    (state / "ledger.jsonl").write_text("\n".join(map(json.dumps, lines)) + " " * SPARE_BYTES)

    copy = bench.home / "copy"
    shutil.copytree(package.FOLDER, copy / "statusline_theme")
    for name in ("themes", "plugin") if package.IS_CHECKOUT else ():
        shutil.copytree(package.bundled(name), copy / name)
    with (copy / "statusline_theme/serve/records.py").open("a") as module:
        module.write(NO_NEWS)
    os.chdir(copy)
    unrecorded = Bench(copy, 0).ours
    bench.own_variables[unrecorded[0]] = {"HOME": str(copy)}

    themes = {"default": bench.home / "plain.toml", "with today and others": bench.home / "shared.toml"}
    for path, more in zip(themes.values(), ("", ', "today", "others"'), strict=True):
        path.write_text(f'extends = "default"\nline.1.left = ["..."{more}]')
    with contextlib.ExitStack() as open_sessions:
        for number in range(21):
            host = open_sessions.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
            bench.env["CLAUDE_PID"], own = str(host.pid), {"session_id": f"session-{number}"}
            bench.set_status("busy", own["session_id"])
            bench.once(bench.ours, bench.payload(root) | own)
        recording = {"not recorded": unrecorded, "recorded": bench.ours}
        reading = {name: [*bench.ours, "--theme", str(path)] for name, path in themes.items()}
        bench.own_variables[str(themes["default"])] = {"XDG_CACHE_HOME": str(bench.home / "other-cache")}
        for title, status in (("repeat", "idle"), ("after activity", "busy")):
            bench.set_status(status, own["session_id"])
            shutil.copytree(bench.home / ".claude/sessions", copy / ".claude/sessions", dirs_exist_ok=True)
            for about, commands in (("recording", recording), ("20 other sessions", reading)):
                bench.case(f"{about}, {title}", commands, lambda: bench.payload(root, status == "busy") | own)  # noqa: B023
    bench.env["CLAUDE_PID"] = str(os.getpid())


def hanging(bench: Bench) -> None:
    root, stand_ins = bench.repository("hanging", 5), bench.home / "bin"
    stand_ins.mkdir()
    for name in ("git", "gh", "slow"):
        (stand_ins / name).write_text("#!/bin/sh\nexec sleep 10")
        (stand_ins / name).chmod(0o755)
    theme, config = bench.home / "all.toml", bench.home / ".config/statusline-theme/config.toml"
    theme.write_text('line.1.left = ["model", "git", "pr", "context", "runway", "rest", "{{ command.slow }}"]')
    config.parent.mkdir(parents=True)
    config.write_text(f'theme = "{theme}"\nallow.gh = true\ncommand.slow.run = ["slow"]')
    bench.once(bench.ours, bench.payload(bench.home))
    bench.env["PATH"] = f"{stand_ins}:{bench.env['PATH']}"
    bare = statistics.median(bench.once(BARE, bench.payload(root)) for _ in range(20))
    over = [(bench.once(bench.ours, bench.payload(root, active=True)) - bare) * 1000 for _ in range(100)]
    print(
        f"{'git, gh and a command hang':<44} over bare: median {statistics.median(over):.0f}, most {max(over):.0f} ms"
    )


def growth(bench: Bench) -> None:
    plain = bench.payload(bench.home)
    for count in (20, 200, 2000):
        theme = bench.home / f"segments-{count}.toml"
        segments = [f"{{{{ cost.usd | money }}}} {number}" for number in range(count)]
        theme.write_text(f"[line.1]\nleft = {json.dumps(segments)}")
        bench.case(
            f"{count} segments",
            {"ours": [*bench.ours, "--theme", str(theme)]},
            lambda: bench.payload(bench.home, True),
            20,
        )
    for kilobytes in (30, 300, 3000):
        padded = plain | {"padding": [{"text": "x" * 86}] * kilobytes * 10}
        bench.case(f"payload of {kilobytes} kB", {"ours": bench.ours}, padded.copy, 20)
    for count in (10, 100, 1000):
        task = {"agentType": "general", "label": "Review the parser", "tokenCount": 4200, "contextWindowSize": 200000}
        busy = plain | {"columns": 100, "tasks": [task | {"id": str(number)} for number in range(count)]}
        bench.case(f"{count} subagent tasks", {"ours": bench.ours}, busy.copy, 20)


def editor(bench: Bench) -> None:
    editor_redraws()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200)
    parts = {part.__name__: part for part in (hour, speed, activity, sessions, growth, editor, hanging)}
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    # The hanging programs outlive the last render, and their failure may be recorded while the folder is removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        bench = Bench(Path(home).resolve(), options.rounds)
        for name in [options.only] if options.only else parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
