"""What is slow to derive from files, such as a compiled theme, cached until one of those files or our code changes."""

import functools
import os
import time
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from statusline_theme.system import files, package
from statusline_theme.system.deadline import Late
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import Lock
from statusline_theme.system.store import Key, digest

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_PACKAGE = os.stat(package.FOLDER)
# The copy of the package that is running, however its path is spelled. Some file systems number no files.
_THIS_COPY = _PACKAGE.st_dev, _PACKAGE.st_ino or package.FOLDER
# It is in each key, so that no version meets an entry of another shape.
_ENTRY_FORMAT = 2
_MOST_IN_MEMORY = 8
# A resident need not read a value again for each call. These are by the cache's folder and the key.
_in_memory: dict[tuple[str, Key], tuple[files.Stamps, object]] = {}


def recall(environment: Environment, key: Key, *, ignoring: str | tuple[()] = ()) -> Any:
    """Return the cached value, unless a file that it was made from has changed. Files with an ending can be ignored."""
    entry = _load(environment, key, ignoring)
    return entry[1] if entry else None


def _load(environment: Environment, key: Key, ignoring: str | tuple[()] = ()) -> tuple[files.Stamps, object] | None:
    """Return the cached value with its stamps, unless our code or one of its files has changed."""
    code_version, stamps, value = environment.cache.load((*key, _THIS_COPY, _ENTRY_FORMAT)) or (None, {}, None)
    counted = {path: stamp for path, stamp in stamps.items() if not path.endswith(ignoring)}
    return (stamps, value) if code_version == _code_version() and files.are_unchanged(counted) else None


def recall_shared(environment: Environment, key: Key) -> Any:
    """Return the cached value unless its files have changed, from memory if possible. Callers must not change it."""
    place = environment.cache.folder, key
    entry = _in_memory.get(place)
    if not entry or not files.are_unchanged(entry[0]):
        entry = _load(environment, key)
        if not entry:
            return None
        if len(_in_memory) >= _MOST_IN_MEMORY:
            _in_memory.clear()
        _in_memory[place] = entry
    return entry[1]


def remember(environment: Environment, key: Key, value: object, stamps: files.Stamps) -> None:
    """Cache a value, with the stamps of the files that it was made from."""
    environment.cache.save((*key, _THIS_COPY, _ENTRY_FORMAT), (_code_version(), stamps, value))


def cached(
    environment: Environment,
    key: Key,
    make: Callable[[Environment, *Arguments], tuple[T, files.Stamps]],
    *arguments: *Arguments,
    give_up: float | None = None,
) -> T:
    """Return the cached value, or else call `make`, which gives the value and the stamps of its files.

    With `give_up`, a time on `time.monotonic`, it runs in the background, and raises Late at that time. So on a busy
    machine the work still ends in the cache, whereas here it would be broken off and begun again by every render.
    """
    value: T | None = recall_shared(environment, key)
    if value is None and give_up is not None:
        wait = max(give_up - time.monotonic(), 0)
        value = environment.in_background(_make_once, environment, key, make, arguments, wait, wait=wait)
        if value is None and time.monotonic() >= give_up:
            raise Late
    if value is None:  # Where the background process has failed, this shows why.
        value, stamps = make(environment, *arguments)
        remember(environment, key, value, stamps)
    return value


def _make_once(
    environment: Environment,
    key: Key,
    make: Callable[[Environment, *Arguments], tuple[T, files.Stamps]],
    arguments: tuple[*Arguments],
    wait: float,
) -> T | None:
    """Make and cache the value, or wait for another process that is doing so."""
    with Lock(environment.cache, key) as lock:
        return cached(environment, key, make, *arguments) if lock.acquire(wait) else None


@functools.cache
def _code_version() -> bytes:
    """Return a digest that changes whenever our code does."""
    return digest(sorted(map(ascii, package.code_stamps().values())))
