"""Plain data kept between renders, in private, checksummed files whose number stays bounded."""

import _imp
import marshal
import os
import re
from typing import Any

from statusline_theme.system import files

# A key's first item is its kind, which names the file.
Key = tuple[object, ...]

FILES_PER_KIND = 64
_LARGEST_FILE = 32 * 1024 * 1024
_DIGEST_BYTES = 8
# Shorter files are padded to this, so that one write within one page can update them.
_SMALL_FILE = 4096
# Every supported Python reads this version.
_MARSHAL_VERSION = 4
_ENTRY_NAME = re.compile(r"[^-]*-[0-9a-f]{16}(\.[0-9a-f.]*)?")


def digest(value: object) -> bytes:
    """Return eight bytes that stand for some bytes, or for how any other value prints.

    The ledger's ids are made with this SipHash, so it is a stored format. The public `importlib.util.source_hash` has
    another key in each version of Python.
    """
    return _imp.source_hash(0, value if isinstance(value, bytes) else ascii(value).encode())


def is_entry(name: str) -> bool:
    """Whether a file has the name of an entry, or of a draft of one."""
    return bool(_ENTRY_NAME.fullmatch(name.removesuffix(files.DRAFT)))


class Store:
    """A folder of entries, each in a file of its own. Unless it `is_bounded`, its user has to remove old ones."""

    def __init__(self, folder: str, is_bounded: bool = True) -> None:
        self.folder = folder
        self._is_bounded = is_bounded

    def path_of(self, key: Key) -> str:
        """Return the path of the key's file, which need not exist."""
        return f"{self.folder}/{key[0]}-{digest(key).hex()}"

    def load(self, key: Key) -> Any:
        """Return what was saved under the key, or None if that is missing or in any way damaged."""
        saved_key, value = _read(self.path_of(key))
        return value if saved_key == key else None

    def entries(self, kind: str) -> dict[str, Any]:
        """Return every undamaged entry of one kind, by the path of its file."""
        values = {path: _read(path)[1] for path in self.paths_of(kind)}
        return {path: value for path, value in values.items() if value is not None}

    def save(self, key: Key, value: object) -> bool:
        """Store plain data under the key. Return False if it cannot be written."""
        path = self.path_of(key)
        content = marshal.dumps((key, value), _MARSHAL_VERSION)  # type: ignore[arg-type, unused-ignore]
        content = content.ljust(_SMALL_FILE - _DIGEST_BYTES)
        data = digest(content) + content
        if len(data) == _SMALL_FILE and files.overwrite(path, data):
            return True
        if self._is_bounded and not os.path.exists(path):
            self.make_room(key)
        return files.write_private(path, data)

    def make_room(self, key: Key) -> None:
        """Delete the older half of the files of the key's kind once there are too many."""
        paths = self.paths_of(str(key[0]))
        if len(paths) >= FILES_PER_KIND:
            paths.sort(key=lambda path: files.stamp(path) or ())
            for path in paths[: -FILES_PER_KIND // 2]:
                files.remove(path)

    def clear(self) -> None:
        """Delete every entry."""
        for path in self._paths(""):
            files.remove(path)

    def paths_of(self, kind: str) -> list[str]:
        """Return the paths of the entries of one kind."""
        return self._paths(f"{kind}-")

    def _paths(self, prefix: str) -> list[str]:
        """Return the paths of the entries and drafts whose file names start with the prefix."""
        names = files.names_in(self.folder)
        # The folder may be a link to one that holds the user's own files, so the whole name must be ours.
        return [f"{self.folder}/{name}" for name in names if name.startswith(prefix) and is_entry(name)]


def _read(path: str) -> tuple[Key | None, object]:
    """Return the key and the value in an entry's file. Both are None if it is missing or damaged."""
    # The first reading may catch a small file while it is being written over.
    for _ in range(2):
        data = files.read(path, _LARGEST_FILE, private=True)
        if data is None:
            break
        content = data[_DIGEST_BYTES:]
        if digest(content) == data[:_DIGEST_BYTES]:
            try:
                key, value = marshal.loads(content)
            except (EOFError, TypeError, ValueError):
                break
            return key, value
    return None, None
