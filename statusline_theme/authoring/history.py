"""The latest changes that our commands made to themes and the config, kept for `undo`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from statusline_theme.editing.files import delete, read_text, replace_text, write_private
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock

FORMAT_VERSION = 1
FILE_NAME = "history.json"
MOST_STEPS = 100
_LOCK_SECONDS = 30


@dataclass
class FileChange:
    """None stands for no file."""

    path: str
    before: str | None
    after: str | None


@dataclass
class Step:
    """Its fields are the keys of a step in history.json."""

    description: str
    time: float
    # Several config folders can share one state folder, and a home can be copied.
    config_folder: str = ""
    # The one host that it was for, if any.
    host: str | None = None
    files: list[FileChange] = field(default_factory=list)
    # For a theme that the step made in order to change another: its text without that change.
    start: str | None = None


@contextmanager
def recorded(environment: Environment, description: str, *themes: Path) -> Iterator[Step]:
    """Whatever the block does to the config and to these theme files is one step for `undo`.

    If the block raises, they are put back. The description is the command as typed, such as "use minimal".
    """
    with locked(environment):
        steps, step = load_steps(environment), Step(description, environment.clock(), environment.config_folder)
        with restored_on_error([*themes, Path(environment.config_file)]) as before:
            yield step
            changes = [FileChange(str(path), text, read_text(path)) for path, text in before.items()]
            step.files = [change for change in changes if change.before != change.after]
            if step.files:
                save_steps(environment, [*steps, step])


@contextmanager
def restored_on_error(paths: Iterable[Path]) -> Iterator[dict[Path, str | None]]:
    """Gives each file's text as it is now."""
    before = {path: read_text(path) for path in paths}
    try:
        yield before
    except BaseException:
        for path, text in reversed(before.items()):
            put(path, text)
        raise


@contextmanager
def locked(environment: Environment, name: str = "history") -> Iterator[None]:
    """An agent may run several commands at once."""
    with Lock(environment.state, (name,)) as lock:
        if not lock.acquire(_LOCK_SECONDS):
            raise UserError("another statusline-theme command is still changing your theme; try again")
        yield


def put(path: Path, text: str | None) -> None:
    if read_text(path) == text:
        return
    if text is None:
        delete(path.resolve())
    else:
        replace_text(path, text)


def load_steps(environment: Environment) -> list[Step]:
    """The oldest first. A damaged file counts as empty, so that it never stands in the way of a change."""
    path = Path(environment.state.folder, FILE_NAME)
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > FORMAT_VERSION:
            raise UserError(f"{path} needs a newer statusline-theme")
        return [Step(**step | {"files": [FileChange(**file) for file in step["files"]]}) for step in saved["steps"]]
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return []


def own_steps(environment: Environment, steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.config_folder == environment.config_folder]


def save_steps(environment: Environment, steps: list[Step]) -> None:
    saved = {"version": FORMAT_VERSION, "steps": [asdict(step) for step in steps[-MOST_STEPS:]]}
    write_private(Path(environment.state.folder, FILE_NAME), json.dumps(saved, indent=1).encode())
