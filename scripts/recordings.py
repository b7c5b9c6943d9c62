"""Replays a recorded session of a real host: its changes to files, and what it sent at some moments."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypedDict, cast

from statusline_theme.values import Value

FOLDER = Path(__file__).resolve().parent.parent / "tests/sources/activity/recordings"

# A change to a file, or a moment.
Step = dict[str, Any]


class Moment(TypedDict):
    # What is going on, in words.
    moment: str
    now: float
    env: dict[str, str]
    payload: dict[str, Value]
    # The right values of the activity fields.
    fields: dict[str, Value]


def steps(name: str, home: Path) -> list[Step]:
    """With the recorded home's paths moved to `home`. Each entry of a log names that log, and its time."""
    text = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8")
    found, log = [], {}
    for step in map(json.loads, text.replace("/home/u/", f"{home.as_posix()}/").splitlines()):
        if "append" in step:
            log = step
        else:
            found.append(log | step if "entry" in step else step)
    return found


def moments(name: str, home: Path) -> Iterator[Moment]:
    """Lay out the host's files in `home` for each moment in turn."""
    for step in steps(name, home):
        if "moment" in step:
            yield cast(Moment, step)
        elif path := change_files(step, home):
            os.utime(path, (step["time"], step["time"]))


def change_files(step: Step, home: Path) -> Path | None:
    """The file that it wrote, if any."""
    if "remove" in step:
        (home / step["remove"]).unlink()
        return None
    path: Path = home / (step.get("append") or step["write"])
    path.parent.mkdir(parents=True, exist_ok=True)
    if "entry" in step:
        with path.open("ab") as log:
            log.write(json.dumps(step["entry"], ensure_ascii=False).encode() + b"\n")
    elif path.suffix == ".db":
        path.write_bytes(b"")
        with closing(sqlite3.connect(path)) as database:
            database.executescript(step["text"])
    else:
        path.write_bytes(step["text"].encode())
    return path
