"""The versions of a team's theme, and what they draw and leave on disk."""

from helpers.commands import render
from helpers.themes import row


def version(number, **more):
    return row(team=f"v{number}", **more)


def line(*words, **options):
    return render({}, *words, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
