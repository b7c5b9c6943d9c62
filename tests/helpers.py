"""Theme + payload + width = line, in this process or as a host would ask for it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
import tomli_w
import wcwidth

from statusline_theme import hosts
from statusline_theme.compiler.document import Document
from statusline_theme.compiler.theme import compile_theme
from statusline_theme.fields.payload import parse_payload
from statusline_theme.hosts.settings import read_settings
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.spans import text_of

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "statusline_theme"]
# The moment at which the hosts' samples were taken.
NOW = 1798725600
RULER = Ruler()
_GIT = shutil.which("git")

WINDOWS = sys.platform == "win32"
windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows behaves so")
needs_sh = pytest.mark.skipif(WINDOWS, reason="Windows has no sh")
needs_pty = pytest.mark.skipif(WINDOWS, reason="Windows has no pseudo-terminal devices")
needs_posix_files = pytest.mark.skipif(WINDOWS, reason="needs POSIX modes, owners, links, pipes or file names")
needs_posix_processes = pytest.mark.skipif(WINDOWS, reason="needs fork, signals or process groups")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def home_variables(folder):
    """What makes a folder the home, with `.config`, `.cache` and `.local/state` in it on every system."""
    folders = {"HOME": ""}
    if WINDOWS:
        folders |= {"USERPROFILE": "", "APPDATA": ".config", "LOCALAPPDATA": "AppData/Local"}
        folders |= {"XDG_CACHE_HOME": ".cache", "XDG_STATE_HOME": ".local/state"}
    return {name: str(Path(folder, below)) for name, below in folders.items()}


def compiled(theme, **overrides):
    """`theme` is TOML, or the tables that it would give."""
    source = theme if isinstance(theme, str) else tomli_w.dumps(theme)
    return compile_theme(Document("/themes/mine.toml", source.encode()), overrides)


def sound(theme, **overrides):
    result = compiled(theme, **overrides)
    assert [problem.details() for problem in result.loader.problems.errors()] == []
    return result.data


def errors(theme):
    return [problem.details().removeprefix("/themes/") for problem in compiled(theme).loader.problems.errors()]


def row(*left, right=(), **segments):
    """A theme of one row. A segment is a table, or just its text."""
    tables = {name: keys if isinstance(keys, dict) else {"text": keys} for name, keys in segments.items()}
    return {"line": {"1": {"left": list(left or tables), "right": list(right)}}, "segment": tables}


def draw(theme, fields=None, width=None, color="none", links=(), ruler=RULER, **overrides):
    canvas = Canvas(sound(theme, **overrides), fields or {}, ruler, color, links)
    return "\n".join(canvas.encode(spans) for spans in canvas.draw(width))


def show(template, **fields):
    """What a template prints; None if it would print something absent."""
    canvas = Canvas(sound(row(it={"text": f"<{template}>"})), fields, RULER)
    rows = canvas.draw(None)
    return text_of(rows[0])[1:-1] if rows else None


def sample(host, **changes):
    return json.loads(Path(hosts.sample_file(host)).read_bytes()) | changes


def captured(name):
    return json.loads((ROOT / f"tests/payloads/{name}.json").read_bytes())


def fields_of(payload, host=None, now=NOW, home="/home/user"):
    parsed = parse_payload(json.dumps(payload).encode())
    return (hosts.named(host) if host else hosts.sender_of(parsed)).fields(parsed, now, home)


def shell_line(words):
    return (subprocess.list2cmdline if WINDOWS else shlex.join)(map(str, words))


def cli(*words, stdin=b"", status=0, env=None, command=COMMAND, **options):
    """Run a command with no terminal, and check its exit status. A string is a line for the system's shell."""
    data = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
    shell = isinstance(command, str)
    done = subprocess.run(
        f"{command} {shell_line(words)}" if shell else [*command, *map(str, words)],
        shell=shell,
        input=data,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=120,
        start_new_session=True,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    if "render" not in [
        *(command.split() if shell else command),
        *words[:1],
    ]:  # a host gets the same bytes on every system
        done.stdout, done.stderr = done.stdout.replace(os.linesep, "\n"), done.stderr.replace(os.linesep, "\n")
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def render(payload, *words, **options):
    return cli("render", "--color=none", f"--now={NOW}", *words, stdin=payload, **options).stdout.removesuffix("\n")


def write(path, content):
    path = Path(path).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        content = json.dumps(content, indent=2) + "\n" if path.suffix == ".json" else tomli_w.dumps(content)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def config(content):
    return write("~/.config/statusline-theme/config.toml", content)


def user_theme(name, content):
    return write(f"~/.config/statusline-theme/themes/{name}.toml", content)


def use_templates(*templates):
    """Make these the whole line, a space apart."""
    user_theme("default", row(*templates) | {"separator": " "})


def installed_command(host="claude"):
    """The command line in the host's settings."""
    found = hosts.named(host)
    return read_settings(found.settings_file()).text(".".join(found.slots["line"].key) + ".command")


def run_installed(host, *words, **options):
    """Run the command in the host's settings through the system's shell, with more words after it."""
    return cli(*words, command=installed_command(host), **options)


def snapshot(folder):
    """Every file with its content and the time it was written."""
    found = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def eventually(check, seconds=15):
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it did not happen in time"
        time.sleep(0.05)
    return result


@dataclass(frozen=True)
class Cell:
    text: str
    ink: object = None
    fill: object = None
    attributes: frozenset = frozenset()
    link: str | None = None


def cells(line):
    """A row as a terminal would hold it. Fails on any other escape code, and on a style or link left open."""
    found, ink, fill, attributes, link = [], None, None, frozenset(), None
    for sgr, url, text in re.findall(r"(\x1b\[[\d;]*m)|(\x1b\]8;;[^\x07\x1b]*\x07)|([^\x1b]+|\x1b)", line):
        if url:
            link = url[5:-1] or None
        codes = iter(map(int, sgr[2:-1].split(";") if sgr else ()))
        for code in codes:
            if code in (38, 48):
                color = next(codes) if next(codes) == 5 else (next(codes), next(codes), next(codes))
                ink, fill = (color, fill) if code == 38 else (ink, color)
            elif code // 10 in (3, 9):
                ink = code % 10 + 8 * (code > 89)
            elif code // 10 in (4, 10):
                fill = code % 10 + 8 * (code > 99)
            elif code:
                attributes |= {code}
            else:
                ink, fill, attributes = None, None, frozenset()
        assert not re.search("[\x00-\x1f\x7f-\x9f]", text)
        for grapheme in wcwidth.iter_graphemes(text):
            texts = [grapheme, *[""] * (wcwidth.width(grapheme) - 1)]
            found += [Cell(part, ink, fill, attributes, link) for part in texts]
    assert (ink, fill, attributes, link) == (None, None, frozenset(), None)
    return found


def runs(line, *properties):
    """Neighbouring cells that agree in these properties, as (text, *values)."""
    found = []
    for cell in cells(line):
        values = tuple(getattr(cell, name) for name in properties)
        if found and found[-1][1:] == values:
            found[-1] = (found[-1][0] + cell.text, *values)
        else:
            found.append((cell.text, *values))
    return found


def _runs_on_windows(pid):
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    try:
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    finally:
        _winapi.CloseHandle(process)


@dataclass
class Programs:
    folder: Path

    def add(self, name, script):
        """A stand-in written for sh. Each run is logged, with its arguments."""
        if WINDOWS:
            return pytest.skip("Windows has no sh") if script else self.add_python(name, "")
        path = write(self.folder / name, f'#!/bin/sh\necho "$$ $*" >> "{self.folder}/{name}.log"\n{script}\n')
        path.chmod(0o755)
        return path

    def add_python(self, name, source):
        """The same in Python, for every system. `os`, `sys` and `time` are imported."""
        log = f"open({str(self.folder / name) + '.log'!a}, 'a', encoding='utf-8')"
        head = f"import os, sys, time\nwith {log} as log: print(os.getpid(), ' '.join(sys.argv[1:]), file=log)\n"
        line = shell_line([sys.executable, write(self.folder / f"{name}.source", head + source)])
        if WINDOWS:
            return write(self.folder / f"{name}.cmd", f"@{line} %*\r\n")
        path = write(self.folder / name, f'#!/bin/sh\nexec {line} "$@"\n')
        path.chmod(0o755)
        return path

    def _log(self, name):
        log = self.folder / f"{name}.log"
        return log.read_text(encoding="utf-8").splitlines() if log.exists() else []

    def calls(self, name):
        return [line.partition(" ")[2] for line in self._log(name)]

    def running(self, name):
        """The ids of its processes that are still there."""
        started = [line.split()[0] for line in self._log(name)]
        if WINDOWS:
            return [pid for pid in map(int, started) if _runs_on_windows(pid)]
        listing = subprocess.run(["ps", "-A", "-o", "pid=,stat="], capture_output=True, text=True).stdout
        return [int(pid) for pid, state in map(str.split, listing.splitlines()) if pid in started and state[0] != "Z"]


@dataclass
class Repository:
    path: Path

    @classmethod
    def created(cls, path, *options):
        if not _GIT:
            pytest.skip("git is not installed")
        path.mkdir(parents=True)
        repository = cls(path)
        repository.git("init", "-b", "main", *options)
        repository.commit("a.txt", "one\n")
        return repository

    def git(self, *words, check=True):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "protocol.file.allow=always"]
        command = [_GIT, "-C", self.path, *identity, "-c", "maintenance.auto=false", *words]
        return subprocess.run(command, check=check, capture_output=True, text=True).stdout.strip()

    def commit(self, name, text):
        write(self.path / name, text)
        self.git("add", name)
        self.git("commit", "-m", name)

    def payload(self, api_milliseconds=1, **more):
        return {"session_id": "s", "cwd": str(self.path), "cost": {"total_api_duration_ms": api_milliseconds}, **more}

    def fields(self):
        return json.loads(cli("inspect", "--json", stdin=self.payload()).stdout).get("git", {})
