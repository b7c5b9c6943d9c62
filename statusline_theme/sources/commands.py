"""`[command.NAME]` from the user's config: the first line that a program prints."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.render.ansi import without_codes
from statusline_theme.sources.jobs import Job, variables_digest
from statusline_theme.system import files, folders, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources import Inquiry

# While a refresh runs, the last value shows, unless it is this much past its time.
_GRACE_SECONDS = 600


def working_folder(inquiry: Inquiry) -> str:
    path = inquiry.get("dir", "path")
    return path if path and files.is_absolute(path) and files.is_folder(path) else folders.home()


def gather(inquiry: Inquiry) -> None:
    folder = working_folder(inquiry)
    for name, command in inquiry.settings["commands"].items():
        if not inquiry.wants("command", name):
            continue
        words, every = command["run"], command["every"]
        key = ("command", folder, inquiry.get("session", "id"), variables_digest(), *words)
        job = Job(key, f"{__name__}:first_line", (words, folder), command["timeout"], every)
        answer = inquiry.ask(f"command.{name}", job, wait=False)
        if not answer.error and answer.age < every + _GRACE_SECONDS:
            inquiry.put("command", **{name: answer.value})


def first_line(seconds: float, words: list[str], folder: str) -> str | None:
    line = programs.run(words, seconds, folder=folder).decode(errors="replace").lstrip().partition("\n")[0]
    return without_codes(line[: limits.PAYLOAD_TEXT]).strip() or None
