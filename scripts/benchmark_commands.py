"""Times each command that ends by itself, with a small theme and with a large one.

    python scripts/benchmark_commands.py [--rounds N] [--segments N] [WORD...]

With words, only the commands that begin with one of them are timed. The line is installed in a scratch HOME, whose
ledger has 13 months of 50 projects. A figure is the least processor time of the rounds, as a multiple of a bare
interpreter's, so it shows a command whose caches are warm. The script fails if a command is over its limit with the
small theme.

Run it from an installed wheel for the figures that users get: a checkout looks at each of its files when it starts.
`edit` and `pick` are in benchmark_editor.py, `gallery` in benchmark_gallery.py, and `render` in benchmark.py.
"""

import argparse
import json
import resource
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench import OUR_PROGRAM, Home

HELP_LIMIT = 25
LINE_LIMIT = 45
SMALL_SEGMENTS = 1
THEME_FILE = ".config/statusline-theme/themes/mine.toml"
PEER_CONFIG = {"version": 3, "lines": [[{"id": "1", "type": "model"}, {"id": "2", "type": "git-branch"}]]}


@dataclass
class Case:
    """A command to time. `before` and `after` are run around it untimed, so that each round does the same work."""

    command: str
    limit: int | None = None
    before: str = ""
    after: str = ""


CASES = [
    Case("--help", HELP_LIMIT),
    Case("list", LINE_LIMIT),
    Case("use mine --palette nord", LINE_LIMIT, after="undo"),
    Case("segment set model style bold", LINE_LIMIT, after="undo"),
    Case("segment add clock", LINE_LIMIT, after="undo"),
    Case("segment move model --right", LINE_LIMIT, after="undo"),
    Case("segment remove model", LINE_LIMIT, after="undo"),
    Case("segment reset model", LINE_LIMIT, after="undo"),
    Case("undo", LINE_LIMIT, before="segment remove model"),
    Case("list segments"),
    Case("preview"),
    Case("explain --scenario busy"),
    Case("inspect --scenario busy"),
    Case("check"),
    Case("export mine"),
    Case("new other --from mine", after="undo"),
    Case(f"add {THEME_FILE} --name other --yes", after="undo"),
    Case("remove other --yes", before="new other"),
    Case("import peer.json --yes", after="undo"),
    Case("docs"),
    Case("sessions"),
    Case("spending", LINE_LIMIT),
    Case("spending --by project", LINE_LIMIT),
    Case("spending --by model", LINE_LIMIT),
    Case("spending --by project --days 397"),
    Case("rested"),
    Case("doctor"),
    Case("install --host claude --yes"),
    Case("uninstall --yes", after="install --host claude --yes"),
]


def new_home(scratch: Path, segments: int) -> Home:
    """Return a home in which the line is installed, with a theme that defines this many segments of its own."""
    home = Home(scratch)
    lines = ['extends = "default"', "[segment]", "model.priority = 99"]
    lines += [f's{number}.text = "{number}"' for number in range(segments)]
    home.write(THEME_FILE, "\n".join(lines) + "\n")
    home.write("peer.json", json.dumps(PEER_CONFIG))
    home.install("mine")
    home.fill_ledger()
    return home


def processor_seconds(home: Home, words: list[str]) -> float:
    """Run a program, and return the processor time that it and the children that it waited for took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        home.run(*words)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{shlex.join(words)} failed:\n{error.stdout.decode()}{error.stderr.decode()}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(home: Home, case: Case, rounds: int) -> tuple[float, float]:
    """Return a command's least processor time in seconds, and as a multiple of a bare interpreter's."""
    times = []
    bare_times = []
    for _ in range(rounds):
        if case.before:
            home.run(*OUR_PROGRAM, *case.before.split())
        # The interpreter is timed beside each run, since a machine's speed drifts.
        bare_times += [processor_seconds(home, [sys.executable, "-I", "-S", "-c", "pass"]) for _ in range(3)]
        times.append(processor_seconds(home, [*OUR_PROGRAM, *case.command.split()]))
        if case.after:
            home.run(*OUR_PROGRAM, *case.after.split())
    return min(times), min(times) / min(bare_times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--segments", type=int, default=2000, help="how many segments the large theme defines")
    parser.add_argument("words", nargs="*", metavar="WORD")
    arguments = parser.parse_args()
    prefixes = tuple(arguments.words or [""])
    cases = [case for case in CASES if case.command.lstrip("-").startswith(prefixes)]

    too_slow = []
    with tempfile.TemporaryDirectory() as scratch:
        homes = [new_home(Path(scratch), segments) for segments in (SMALL_SEGMENTS, arguments.segments)]
        print(f"| Command | Small theme | {arguments.segments:,} segments | Limit |\n| --- | --- | --- | --- |")
        for case in cases:
            figures = [measure(home, case, arguments.rounds) for home in homes]
            cells = [f"{seconds * 1000:.0f} ms, {multiple:.0f}×" for seconds, multiple in figures]
            limit = f"{case.limit}×" if case.limit else ""
            print(f"| `{case.command}` | {' | '.join(cells)} | {limit} |", flush=True)
            _, small_multiple = figures[0]
            if case.limit and small_multiple > case.limit:
                too_slow.append(case.command)
    if too_slow:
        sys.exit(f"Over the limit: {', '.join(too_slow)}")


if __name__ == "__main__":
    main()
