"""Replays a recorded session of a real host: its changes to files, and what it sent at some moments."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TypedDict

from statusline_theme.values import Value

FOLDER = Path(__file__).resolve().parent.parent / "tests/sources/activity/recordings"


class Moment(TypedDict):
    # What is going on, in words.
    moment: str
    now: float
    env: dict[str, str]
    payload: dict[str, Value]
    # The right values of the activity fields.
    fields: dict[str, Value]


def moments(name: str, home: Path) -> Iterator[Moment]:
    """Lay out the host's files in `home` for each moment in turn."""
    text = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8")
    for step in map(json.loads, text.replace("/home/u/", f"{home.as_posix()}/").splitlines()):
        match step:
            case {"remove": path}:
                (home / path).unlink()
            case {"append": path, "time": time}:
                log = home / path
            case {"entry": entry}:
                _write(log, "ab", json.dumps(entry, ensure_ascii=False) + "\n", time)
            case {"write": path, "text": content} if path.endswith(".db"):
                _write(home / path, "wb", "", step["time"])
                with closing(sqlite3.connect(home / path)) as database:
                    database.executescript(content)
            case {"write": path, "text": content}:
                _write(home / path, "wb", content, step["time"])
            case _:
                yield step


def _write(path: Path, mode: str, text: str, time: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode) as file:
        file.write(text.encode())
    os.utime(path, (time, time))
