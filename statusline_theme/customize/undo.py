"""Takes back a step of the history, and keeps whatever was changed by hand since."""

import os
from collections.abc import Collection
from pathlib import Path

from statusline_theme.customize import history, private_addresses, user_themes
from statusline_theme.customize.config_edit import compile_ahead, settings_in_force
from statusline_theme.customize.history import Step
from statusline_theme.customize.masking import has_mask, unmask_config
from statusline_theme.customize.three_way import ConflictError, merge_three_way
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES, stem
from statusline_theme.userfiles.files import read_text
from statusline_theme.userfiles.transaction import FileChange, Transaction, exact_text, restore


def undo(environment: Environment, skip: bool = False) -> tuple[Step, list[str]]:
    """Take back the latest step, and return it with notes on what stays. With `skip`, only forget the step."""
    with history.locked(environment):
        steps = history.load_steps(environment)
        own = history.own_steps(environment, steps)
        if not own:
            raise UserError("there is nothing to undo")
        step = own[-1]
        with Transaction() as transaction:
            try:
                notes = [] if skip else _take_back(environment, step, transaction)
            except ConflictError as error:
                raise UserError(
                    f"`{step.description}` cannot be taken back, so nothing was changed: {error}. "
                    "`statusline-theme undo --skip` leaves it as it is, so that you can go further back"
                ) from None
            history.save_steps(environment, [other for other in steps if other is not step])
    private_addresses.forget_unused(environment)
    compile_ahead(environment)
    return step, notes


def _take_back(environment: Environment, step: Step, transaction: Transaction) -> list[str]:
    """Revert each file of the step, and return notes on what stays. Raise ConflictError if that cannot be done."""
    errors_before = _errors(environment)
    created = [change for change in step.files if change.before is None and not step.is_config(change)]
    edited = [change for change in created if exact_text(Path(change.path)) not in (None, change.after)]
    # Hand edits to a theme that `segment` or `edit` made would be out of sight if it were no longer in use.
    stays_in_use = bool(edited) and step.start is not None
    notes = []
    restored = []
    for change in step.files:
        if change in created:
            continue
        if step.is_config(change):
            has_later_changes = _revert(transaction, _unmasked(change), keeping=["theme"] if stays_in_use else [])
        else:
            has_later_changes = _revert(transaction, change)
        if has_later_changes:
            notes.append(f"what was changed in {change.path} since then is kept")
        elif not step.is_config(change):
            restored.append(change)
    for change in created:
        path = Path(change.path)
        if change in edited or path.is_symlink() or _is_needed(environment, path):
            if step.start is not None:
                _revert(transaction, FileChange(change.path, step.start, change.after))
            reason = "edited" if change in edited else "put to use"
            notes.append(f"{path} stays, as it has been {reason} since then")
        else:
            transaction.write(path, None)
    # A theme that comes back just as it was may bring its own errors, or a broken one could never be had again.
    if not errors_before:
        errors = _errors(environment, except_in=[Path(change.path) for change in restored])
        if errors:
            raise ConflictError(f"that would break your line ({errors[0]})")
    # A link that the step replaced comes back only if its target still holds the same text.
    for change in restored:
        if change.link and exact_text(Path(change.path).parent / change.link) == change.before:
            restore(change)
    return notes


def _unmasked(change: FileChange) -> FileChange:
    """Return a change to the config with its masked parts filled in from the config as it is now."""
    config = read_text(Path(change.path)) or ""
    return FileChange(change.path, unmask_config(change.before, config), unmask_config(change.after, config))


def _revert(transaction: Transaction, change: FileChange, keeping: Collection[str] = ()) -> bool:
    """Take the change out of its file, and return whether the file has later changes.

    Keys of the names in `keeping` stay as they are.
    """
    path = Path(change.path)
    now = exact_text(path)
    if now == change.before:
        return False
    if now is None and change.after is not None:
        raise ConflictError(f"{path} has been deleted since")
    if now is not None and change.after is None:
        raise ConflictError(f"there is a new {path}")
    try:
        text = merge_three_way(change.after or "", change.before or "", now or "", keeping)
    except UserError as error:
        raise ConflictError(f"{path} has been edited since, and {error}") from None
    if has_mask(text):
        raise ConflictError(f"it needs something that has been deleted from {path} since")
    # A file that the change made is deleted if nothing is left in it.
    is_leftover = not text and change.before is None and not path.is_symlink()
    transaction.write(path, None if is_leftover else text)
    return now != change.after


def _is_needed(environment: Environment, path: Path) -> bool:
    """Whether the config or another theme names this theme. A bundled theme of its name can take its place."""
    name = stem(str(path))
    if path != Path(THEMES.user_path(environment, name)):
        return False
    chosen = {os.path.normpath(settings.theme) for settings in settings_in_force(environment)}
    is_chosen = os.path.normpath(path) in chosen or (name in chosen and name not in THEMES.bundled_names())
    return is_chosen or bool(user_themes.children_of(environment, name))


def _errors(environment: Environment, except_in: Collection[Path] = ()) -> list[str]:
    """Return a summary of each error in the config and in the themes that it uses, except in these files."""
    found: list[str] = []
    for settings in settings_in_force(environment):
        if settings.error:
            found.append(settings.error)
        compilation = compile_theme(environment, settings.theme, settings.appearance)
        for problem in compilation.problems.errors():
            if not problem.file or Path(problem.file.path) not in except_in:
                found.append(problem.summary())
    return found
