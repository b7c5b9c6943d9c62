"""The installed command's way in: it loads the warm path's bytecode from one file instead of forty.

Python's import system spends about 0.2 ms on each module, which adds up to as much as starting Python. The bundle is
a bytecode cache that system/bundler.py writes beside the launcher script. If it is damaged, or a source file has
changed, the modules are imported the usual way while a new one is made.

This module may import only what is built in.
"""

import _imp
import gc
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if TYPE_CHECKING or sys.platform == "win32":
    from os import stat
else:
    from posix import stat


def main(launcher: str) -> None:
    gc.disable()  # the process ends long before garbage matters
    path = f"{launcher}.bundle"
    loaded = load(path)
    from statusline_theme import launch

    launch.main(outdated_bundle=None if loaded else path)


def changed_at(path: str) -> int:
    status = stat(path)
    return status.st_mtime_ns + status.st_ctime_ns


def load(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            digest, data = file.read(8), file.readall()
        if _imp.source_hash(0, data) != digest:
            return False
        made_for, times, always, on_demand = marshal.loads(data)
        del data
        if made_for != (sys.version, __file__) or any(changed_at(source) != seen for source, seen in times):
            return False
    except (OSError, EOFError, ValueError):
        return False
    # All must exist before any runs, since a package may come after a module of its own.
    sys.modules.update({name: type(sys)(name) for name, _ in always})
    for name, code in always:
        package, _, last = name.rpartition(".")
        module, source = sys.modules[name], code.co_filename
        module.__file__ = source
        if source.endswith("/__init__.py"):
            module.__path__ = [source.removesuffix("/__init__.py")]
        setattr(sys.modules[package], last, module)
        exec(code, vars(module))
    sys.meta_path.insert(0, _OnDemand(on_demand))
    return True


class _OnDemand:
    """Imports the modules that only some renders need."""

    def __init__(self, modules: "dict[str, bytes]") -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> "Any":
        return type(sys.__spec__)(name, self) if name in self._modules else None  # type: ignore[call-arg, misc, arg-type, unused-ignore]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        code = marshal.loads(self._modules[module.__name__])
        module.__file__ = code.co_filename
        exec(code, vars(module))
