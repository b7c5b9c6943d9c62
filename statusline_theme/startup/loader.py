"""The head of a bundle. It runs inside the launcher script, and may import only what is built in."""

import _imp
import builtins
import gc
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import FileIO
    from typing import Any

    # By module: its source below the folder, when that changed, and the place, size and digest of its bytecode.
    Index = dict[str, tuple[str, int, int, int, bytes]]

if TYPE_CHECKING or sys.platform == "win32":
    from os import stat
else:
    from posix import stat


def changed_at(path: str) -> int:
    try:
        status = stat(path)
    except OSError:
        return 0
    return status.st_mtime_ns + status.st_ctime_ns


def start(
    launcher: str, bundle: "FileIO", folder: str, index: "Index", dependency: str, json_library: "str | None"
) -> None:
    """Run the command, unless the package has been upgraded or moved, or its environment is gone."""
    source, seen, *_ = index["statusline_theme.startup.loader"]
    if changed_at(folder + source) != seen or not changed_at(dependency):
        return
    gc.disable()  # the process ends long before garbage matters
    sys.path.append(folder)
    if json_library and changed_at(json_library):  # searching for it takes as long as loading it
        spec: Any = type(sys.__spec__)("_json", None, origin=json_library)  # type: ignore[call-arg, misc, unused-ignore]
        sys.modules["_json"] = _imp.create_dynamic(spec)
        _imp.exec_dynamic(sys.modules["_json"])
    modules, usual_import, outdated = sys.modules, builtins.__import__, []

    def load(name: str) -> "Any":
        package, _, last = name.rpartition(".")
        if package and package not in modules:
            load(package)
            if name in modules:
                return modules[name]
        source, seen, place, size, digest = index[name]
        bundle.seek(place)
        code = bundle.read(size)
        if changed_at(folder + source) != seen or _imp.source_hash(0, code) != digest:
            outdated.append(name)
            usual_import(name)
            return modules[name]
        module = modules[name] = type(sys)(name)
        module.__file__ = folder + source
        if source.endswith("/__init__.py"):
            module.__path__ = [folder + source.removesuffix("/__init__.py")]
        try:
            exec(marshal.loads(code), vars(module))
        except BaseException:  # a deadline can strike in the middle of an import
            del modules[name]
            raise
        if package:
            setattr(modules[package], last, module)
        return module

    def import_from_bundle(
        name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0
    ) -> "Any":
        if level or name not in index:
            return usual_import(name, globals, locals, fromlist, level)
        module = modules.get(name) or load(name)
        for member in fromlist or ():
            if not hasattr(module, member) and (inner := f"{name}.{member}") not in modules:
                load(inner) if inner in index else usual_import(inner)
        return module if fromlist else modules["statusline_theme"]

    builtins.__import__ = import_from_bundle
    load("statusline_theme.launch").main(launcher, lambda: not outdated)
    sys.exit()
