"""Stores the latest changes that our commands made to themes and the config, for `undo`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from statusline_theme import earlier_versions
from statusline_theme.customize.masking import mask_config
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.userfiles.files import write_private
from statusline_theme.userfiles.transaction import FileChange, Transaction

FORMAT_VERSION = 2
FILE_NAME = "history.json"
MOST_STEPS = 100
_LOCK_SECONDS = 30


@dataclass
class Step:
    """What one command or save changed. The fields are the keys of a step in history.json."""

    # This is the command as typed, such as "use minimal".
    description: str
    time: float
    # Several config folders can share one state folder, and a home can be copied.
    config_folder: str = ""
    # This is the one host that the step was for, if any.
    host: str | None = None
    files: list[FileChange] = field(default_factory=list)
    # If the step made a theme in order to change another, this is the new theme's text without that change.
    start: str | None = None

    def is_config(self, change: FileChange) -> bool:
        """Whether this change is to config.toml, and not to a theme."""
        return Path(change.path) == Path(self.config_folder, "config.toml")


@contextmanager
def recorded(environment: Environment, step: Step) -> Iterator[Transaction]:
    """Yield a transaction, and record what the block writes through it as this step.

    If the block raises, every file is put back.
    """
    with locked(environment), Transaction() as transaction:
        steps = load_steps(environment)
        yield transaction
        if transaction.changes:
            finished = replace(step, files=transaction.changes)
            save_steps(environment, [*steps, _masked(finished)])


def _masked(step: Step) -> Step:
    """Return the step with the config's strings and comments masked, since they may hold secrets."""
    files = [
        FileChange(change.path, *mask_config(change.before, change.after)) if step.is_config(change) else change
        for change in step.files
    ]
    return replace(step, files=files)


@contextmanager
def locked(environment: Environment, name: str = "history") -> Iterator[None]:
    """Hold the lock of this name during the block, since an agent may run several commands at once."""
    with Lock(environment.state, (name,)) as lock:
        if not lock.acquire(_LOCK_SECONDS):
            raise UserError("another statusline-theme command is still changing your theme; try again")
        yield


def load_steps(environment: Environment) -> list[Step]:
    """Return the stored steps, oldest first. A damaged file counts as empty, so that it never blocks a change."""
    path = Path(environment.state.folder, FILE_NAME)
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > FORMAT_VERSION:
            raise UserError(f"{path} needs a newer statusline-theme")
        steps = []
        for stored in saved["steps"]:
            files = [FileChange(**file) for file in stored["files"]]
            steps.append(Step(**stored | {"files": files}))
        if earlier_versions.has_unmasked_config(saved["version"]):
            return [_masked(step) for step in steps]
        return steps
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return []


def own_steps(environment: Environment, steps: list[Step]) -> list[Step]:
    """Return those of the steps that were made in this environment's config folder."""
    return [step for step in steps if step.config_folder == environment.config_folder]


def save_steps(environment: Environment, steps: list[Step]) -> None:
    """Replace the stored history with the latest of these steps."""
    saved = {"version": FORMAT_VERSION, "steps": [asdict(step) for step in steps[-MOST_STEPS:]]}
    write_private(Path(environment.state.folder, FILE_NAME), json.dumps(saved, indent=1).encode())
