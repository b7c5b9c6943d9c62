"""The head of a bundle. It runs inside the launcher script, and may import only what is built in."""

import _imp
import gc
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from io import FileIO
    from types import CodeType, ModuleType

    # Its name, when its source changed (0 if that is not looked at), and its bytecode.
    Module = tuple[str, int, CodeType]
    # By a module's name: the place, size and digest of its group in the bundle.
    Index = dict[str, tuple[int, int, bytes]]
else:
    from _frozen_importlib import ModuleSpec

if sys.platform == "win32":
    from os import stat
else:
    from posix import pread, stat


def changed_at(path: str) -> int:
    try:
        status = stat(path)
    except OSError:
        return 0
    return status.st_mtime_ns + status.st_ctime_ns


class BundleFinder:
    """A finder and loader for `sys.meta_path`. It leaves a group that is damaged or outdated to the usual ones."""

    def __init__(self, bundle: "FileIO", index: "Index") -> None:
        self._bundle = bundle
        self._index = index
        self.is_current = True

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in self._index:
            return None
        place, size, digest = self._index[name]
        if sys.platform == "win32":
            self._bundle.seek(place)
            data = self._bundle.read(size)
        else:  # a forked job shares the file's position
            data = pread(self._bundle.fileno(), size, place)
        group: list[Module] = marshal.loads(data) if _imp.source_hash(0, data) == digest else []
        if not group or any(seen and changed_at(code.co_filename) != seen for _, seen, code in group):
            self.is_current = False
            return None
        return ModuleSpec(name, self, loader_state=group)  # type: ignore[arg-type]

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, asked_for: "ModuleType") -> None:
        """Runs the rest of its group too, which spares each of those a search."""
        assert asked_for.__spec__
        group: list[Module] = asked_for.__spec__.loader_state
        for name, _, code in group:
            if name in sys.modules and name != asked_for.__name__:
                continue
            module = sys.modules.setdefault(name, type(sys)(name))
            module.__file__, module.__loader__ = code.co_filename, self  # type: ignore[assignment]
            if code.co_filename.endswith("/__init__.py"):
                module.__path__ = [code.co_filename.removesuffix("/__init__.py")]
            try:
                exec(code, module.__dict__)
            except BaseException:  # a deadline can strike in the middle of an import
                del sys.modules[name]
                raise
            parent, _, last = name.rpartition(".")
            if parent:
                setattr(sys.modules[parent], last, module)


def start(launcher: str, bundle: "FileIO", index_place: int, index_digest: bytes) -> None:
    """Run the command, unless the package has been upgraded or moved, or its environment is gone."""
    bundle.seek(index_place)
    if _imp.source_hash(0, table := bundle.read()) != index_digest:
        return
    folder, index, watched = marshal.loads(table)
    if any(changed_at(path) != seen for path, seen in watched.items()):
        return
    gc.disable()  # the process ends long before garbage matters
    sys.path.append(folder)
    sys.meta_path.insert(0, finder := BundleFinder(bundle, index))
    __import__("statusline_theme.launch").launch.main(launcher, lambda: finder.is_current)
    sys.exit()
