"""Takes back a step of the history, and keeps whatever was changed by hand since."""

import os
from pathlib import Path

from statusline_theme.authoring import history, user_themes
from statusline_theme.authoring.history import FileChange, Step
from statusline_theme.authoring.three_way import ConflictError, carried_over
from statusline_theme.config.edit import compile_ahead, settings_in_force
from statusline_theme.editing.files import read_text
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES, stem


def undo(environment: Environment, skip: bool = False) -> tuple[Step, list[str]]:
    """The latest step, and notes on what stays. With `skip`, the step is only forgotten."""
    with history.locked(environment):
        steps = history.load_steps(environment)
        if not (own := history.own_steps(environment, steps)):
            raise UserError("there is nothing to undo")
        step = own[-1]
        with history.restored_on_error(Path(change.path) for change in step.files):
            try:
                notes = [] if skip else _take_back(environment, step)
            except ConflictError as error:
                raise UserError(
                    f"`{step.description}` cannot be taken back, so nothing was changed: {error}. "
                    "`statusline-theme undo --skip` leaves it as it is, so that you can go further back"
                ) from None
            history.save_steps(environment, [other for other in steps if other is not step])
    compile_ahead(environment)
    return step, notes


def _take_back(environment: Environment, step: Step) -> list[str]:
    errors_before = _errors(environment)
    config = Path(environment.config_file)
    made = [change for change in step.files if change.before is None and Path(change.path) != config]
    edited = [change for change in made if read_text(Path(change.path)) not in (None, change.after)]
    # Hand edits to a theme that `segment` or `edit` made would be out of sight if it were no longer in use.
    stays_in_use = bool(edited) and step.start is not None
    notes = []
    for change in step.files:
        path = Path(change.path)
        if change not in made and _revert(change, keeping=["theme"] if stays_in_use and path == config else []):
            notes.append(f"what was changed in {path} since then is kept")
    for change in made:
        path = Path(change.path)
        if change in edited or path.is_symlink() or _is_needed(environment, path):
            if step.start is not None:
                _revert(FileChange(change.path, step.start, change.after), [])
            notes.append(f"{path} stays, as it has been {'edited' if change in edited else 'put to use'} since then")
        else:
            history.put(path, None)
    if not errors_before and (errors := _errors(environment)):
        raise ConflictError(f"that would break your line ({errors[0]})")
    return notes


def _revert(change: FileChange, keeping: list[str]) -> bool:
    """Whether the file has later changes. Keys of the names in `keeping` stay as they are."""
    path = Path(change.path)
    now = read_text(path)
    if now == change.before:
        return False
    if now is None:
        raise ConflictError(f"{path} has been deleted since")
    try:
        text = carried_over(change.after or "", change.before or "", now, keeping)
    except UserError as error:
        raise ConflictError(f"{path} has been edited since, and {error}") from None
    history.put(path, text if text or change.before is not None or path.is_symlink() else None)
    return now != change.after


def _is_needed(environment: Environment, path: Path) -> bool:
    """Whether the config or another theme names this theme. A bundled theme of its name can take its place."""
    name = stem(str(path))
    if path != Path(THEMES.user_path(environment, name)):
        return False
    chosen = {os.path.normpath(settings.theme) for settings in settings_in_force(environment)}
    is_chosen = os.path.normpath(path) in chosen or (name in chosen and name not in THEMES.bundled_names())
    return is_chosen or bool(user_themes.children_of(environment, name))


def _errors(environment: Environment) -> list[str]:
    found: list[str] = []
    for settings in settings_in_force(environment):
        found += filter(None, [settings.error])
        compilation = compile_theme(environment, settings.theme, settings.appearance)
        found += [problem.summary() for problem in compilation.problems.errors()]
    return found
