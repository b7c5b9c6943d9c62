"""Plain data kept between renders, in private, checksummed files whose number stays bounded."""

from __future__ import annotations

import _imp
import marshal
import sys

from statusline_theme.system import calls, files, folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A key's first item is its kind, which names the file.
Key = tuple[object, ...]
Stamps = dict[str, files.Stamp]

FILES_PER_KIND = 64
_LARGEST_FILE = 32 * 1024 * 1024
_DIGEST_BYTES = 8
# Shorter files are padded to this, so that one write within one page can update them.
_SMALL_FILE = 2048
# One that every supported Python reads.
_MARSHAL_VERSION = 4
_PACKAGE = calls.stat(folders.PACKAGE)
# The copy of the package that is running, however its path is spelled. Some file systems number no files.
_THIS_COPY = _PACKAGE.st_dev, _PACKAGE.st_ino or folders.PACKAGE


def digest(data: bytes) -> bytes:
    # The interpreter's own SipHash: hashlib and zlib would each cost a shared library.
    return _imp.source_hash(0, data)


def path_of(folder: str, key: Key) -> str:
    return f"{folder}/{key[0]}-{digest(ascii(key).encode()).hex()}"


def load(folder: str, key: Key) -> Any:
    """What was saved under the key; None if it is missing or in any way damaged."""
    path = path_of(folder, key)
    # The first reading may catch a small file while it is being written over.
    for _ in range(2):
        if (data := files.read(path, _LARGEST_FILE, private=True)) is None:
            break
        if digest(content := data[_DIGEST_BYTES:]) == data[:_DIGEST_BYTES]:
            try:
                saved_key, value = marshal.loads(content)
            except (EOFError, TypeError, ValueError):
                break
            return value if saved_key == key else None
    return None


def save(folder: str, key: Key, value: Any) -> bool:
    path = path_of(folder, key)
    content = marshal.dumps((key, value), _MARSHAL_VERSION).ljust(_SMALL_FILE - _DIGEST_BYTES)  # type: ignore[arg-type, unused-ignore]
    data = digest(content) + content
    if len(data) == _SMALL_FILE and files.overwrite(path, data):
        return True
    if files.stamp(path) is None:
        make_room(folder, key)
    return files.write_private(path, data)


def make_room(folder: str, key: Key) -> None:
    """Delete the older half of the files of the key's kind once there are too many."""
    prefix = f"{key[0]}-"
    try:
        names = calls.listdir(folder)
    except OSError:
        return
    # The folder may be a link to one that holds the user's own files, so the whole name must be ours.
    paths = [f"{folder}/{name}" for name in names if name.startswith(prefix) and is_entry(name)]
    if len(paths) >= FILES_PER_KIND:
        paths.sort(key=lambda path: files.stamp(path) or ())
        for path in paths[: -FILES_PER_KIND // 2]:
            files.remove(path)


def clear(folder: str) -> None:
    for name in calls.listdir(folder) if files.is_folder(folder) else ():
        if is_entry(name):
            files.remove(f"{folder}/{name}")


def is_entry(name: str) -> bool:
    """Whether a file has the name of an entry, or of a draft of one."""
    code = name.removesuffix(files.DRAFT).partition("-")[2]
    return len(code.partition(".")[0]) == 2 * _DIGEST_BYTES and not code.strip("0123456789abcdef.")


def recall(key: Key, *, ignoring: str | tuple[()] = ()) -> Any:
    """A cached value, as long as none of the files it was made from has changed, apart from those with an ending."""
    entry = load(folders.cache(), (*key, _THIS_COPY))
    if entry is None:
        return None
    stamps, value = entry
    changed = [path for path, seen in stamps.items() if files.stamp(path) != seen and not path.endswith(ignoring)]
    return None if changed else value


def remember(key: Key, value: Any, stamps: Stamps) -> None:
    save(folders.cache(), (*key, _THIS_COPY), (stamps, value))


def cached(key: Key, make: Callable[[], tuple[Any, Stamps]]) -> Any:
    value = recall(key)
    if value is None:
        value, stamps = make()
        remember(key, value, stamps)
    return value


def code_stamps(*prefixes: str) -> Stamps:
    """Stamps of the loaded modules whose names start with a prefix."""
    paths = [getattr(module, "__file__", None) for name, module in sys.modules.items() if name.startswith(prefixes)]
    return {path: files.stamp(path) for path in paths if path}
