"""Fetches a version of someone's theme, from where the user says or from where the theme was added."""

import os
import shlex
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from statusline_theme import limits
from statusline_theme.customize import origins, private_addresses, user_themes
from statusline_theme.customize.addresses import is_address
from statusline_theme.customize.download import download
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.errors import UserError
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.userfiles.transaction import exact_text
from statusline_theme.userfiles.tree import TomlFile

_DOWNLOADS_AT_ONCE = 6


@dataclass(eq=False)
class Version:
    """A fetched theme that is not saved yet, with the user's copy that it would replace."""

    name: str
    # This is the source as the theme's origin will give it.
    source: str
    # The file has the path that it will be saved at, so that its parent is looked for in the themes folder alone.
    file: TomlFile
    copy: TomlFile | None
    # This is the copy's exact text, by which a change to it during a question is noticed.
    copy_text: str | None

    @property
    def path(self) -> Path:
        """Where the theme will be saved."""
        return Path(self.file.path)

    @cached_property
    def origin(self) -> origins.Origin | None:
        """The origin of the user's copy, if that was added."""
        return origins.origin_of(self.copy)

    @property
    def is_new(self) -> bool:
        """Whether this is another version than the one that was last added."""
        return not (self.origin and self.origin.is_version(origins.body_of(self.file)))

    @property
    def differs_from_copy(self) -> bool:
        """Whether saving it would replace something else."""
        if not self.copy:
            return self.path.is_symlink()  # The link leads nowhere.
        return origins.body_of(self.copy) != origins.body_of(self.file)

    @property
    def loses_edits(self) -> bool:
        """Whether saving it would overwrite what was edited by hand in an added theme."""
        return bool(self.origin and self.copy and self.origin.is_edited(self.copy)) and self.differs_from_copy

    def text_to_save(self) -> str:
        """Return the theme's text with its origin. Raise UserError if that makes it too large to be read again."""
        text = origins.with_origin(self.name, self.source, origins.body_of(self.file))
        if len(text.encode()) > limits.THEME_BYTES:
            raise UserError(f"with the line for its origin, the file is larger than {limits.THEME_BYTES // 1024} KiB")
        return text

    def put_into(self, session: EditSession) -> None:
        """Have the session's next save write this version. Raise UserError if the copy has changed since the fetch."""
        if exact_text(self.path) != self.copy_text:
            raise UserError(f"{self.path} has changed meanwhile; nothing was written, so try again")
        # A link to an added theme is how some tools keep dotfiles, whereas any other may lead to the user's own work.
        session.put_theme(self.name, self.text_to_save(), follow_link=bool(self.origin))


def fetch(environment: Environment, name: str, source: str) -> Version:
    """Return the theme at a path or an address, to be saved under this name. Raise UserError if it cannot be read."""
    path = user_themes.theme_file(environment, name)
    data = download(source) if is_address(source) else files.read(source, limits.THEME_BYTES + 1, follow=True)
    if data is None:
        raise UserError(f"there is no readable file at {source}")
    stored_source = origins.source_to_store(environment, source)
    file = TomlFile(path.as_posix(), data, shown_as=stored_source)
    copy_text = exact_text(path)
    return Version(name, stored_source, file, origins.user_file(environment, name), copy_text)


def fetch_again(environment: Environment, added: list[origins.Origin]) -> dict[str, Future[Version]]:
    """Fetch added themes from their origins, several at once. Return each one's version or error, by name."""
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        try:
            fetches = {origin.name: pool.submit(_fetch_from_origin, environment, origin) for origin in added}
            pool.shutdown()
        finally:
            pool.shutdown(cancel_futures=True)  # After Ctrl+C, no further download starts.
    return fetches


def _fetch_from_origin(environment: Environment, origin: origins.Origin) -> Version:
    """Fetch an added theme again. Raise UserError, with what to do about it, if its source is not to be had."""
    if is_address(origin.source):
        address = private_addresses.whole_address(environment, origin)
        if not address:
            advice = add_command("ADDRESS", origin.name)
            raise UserError(f"this machine lacks the secret parts of {origin.source}; {advice} gives them")
        return fetch(environment, origin.name, address)
    path = environment.home + origin.source[1:] if origin.source.startswith("~/") else origin.source
    if not os.path.isabs(path) or not os.path.isfile(path):
        advice = add_command("NEW_PLACE", origin.name)
        raise UserError(f"there is no file at {origin.source}; if it has moved, run {advice}")
    return fetch(environment, origin.name, path)


def add_command(placeholder: str, name: str) -> str:
    """Return the command that gives a theme a new origin, for a message."""
    return f"`statusline-theme add {placeholder} --name {shlex.quote(name)}`"
