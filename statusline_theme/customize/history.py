"""The latest changes that our commands made to themes and the config, kept for `undo`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from statusline_theme.customize.masking import mask_config
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.userfiles.files import write_private
from statusline_theme.userfiles.transaction import FileChange, Transaction

# Format 1 held the config's whole text. Format 2 masks it, and can hold a file's `link`.
FORMAT_VERSION = 2
FILE_NAME = "history.json"
MOST_STEPS = 100
_LOCK_SECONDS = 30


@dataclass
class Step:
    """Its fields are the keys of a step in history.json."""

    # The command as typed, such as "use minimal".
    description: str
    time: float
    # Several config folders can share one state folder, and a home can be copied.
    config_folder: str = ""
    # The one host that it was for, if any.
    host: str | None = None
    files: list[FileChange] = field(default_factory=list)
    # For a theme that the step made in order to change another: its text without that change.
    start: str | None = None

    def is_config(self, change: FileChange) -> bool:
        return Path(change.path) == Path(self.config_folder, "config.toml")


@contextmanager
def recorded(environment: Environment, step: Step) -> Iterator[Transaction]:
    """Whatever the block writes through the transaction becomes this step. If the block raises, it is all put back."""
    with locked(environment), Transaction() as transaction:
        steps = load_steps(environment)
        yield transaction
        if transaction.changes:
            save_steps(environment, [*steps, _masked(replace(step, files=transaction.changes))])


def _masked(step: Step) -> Step:
    files = [
        FileChange(change.path, *mask_config(change.before, change.after)) if step.is_config(change) else change
        for change in step.files
    ]
    return replace(step, files=files)


@contextmanager
def locked(environment: Environment, name: str = "history") -> Iterator[None]:
    """An agent may run several commands at once."""
    with Lock(environment.state, (name,)) as lock:
        if not lock.acquire(_LOCK_SECONDS):
            raise UserError("another statusline-theme command is still changing your theme; try again")
        yield


def load_steps(environment: Environment) -> list[Step]:
    """The oldest first. A damaged file counts as empty, so that it never stands in the way of a change."""
    path = Path(environment.state.folder, FILE_NAME)
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > FORMAT_VERSION:
            raise UserError(f"{path} needs a newer statusline-theme")
        steps = [Step(**step | {"files": [FileChange(**file) for file in step["files"]]}) for step in saved["steps"]]
        return [_masked(step) for step in steps] if saved["version"] == 1 else steps
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return []


def own_steps(environment: Environment, steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.config_folder == environment.config_folder]


def save_steps(environment: Environment, steps: list[Step]) -> None:
    saved = {"version": FORMAT_VERSION, "steps": [asdict(step) for step in steps[-MOST_STEPS:]]}
    write_private(Path(environment.state.folder, FILE_NAME), json.dumps(saved, indent=1).encode())
