"""Files in the test's home."""

import json
from pathlib import Path

import tomli_w

from helpers.marks import WINDOWS

ROOT = Path(__file__).resolve().parents[2]


def home_variables(folder):
    """What makes a folder the home, with `.config`, `.cache` and `.local/state` in it on every system."""
    folders = {"HOME": ""}
    if WINDOWS:
        folders |= {"USERPROFILE": "", "APPDATA": ".config", "LOCALAPPDATA": "AppData/Local"}
        folders |= {"XDG_CACHE_HOME": ".cache", "XDG_STATE_HOME": ".local/state"}
    return {name: str(Path(folder, below)) for name, below in folders.items()}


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


def snapshot(folder):
    """Every file with its content and the time it was written."""
    found = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}
