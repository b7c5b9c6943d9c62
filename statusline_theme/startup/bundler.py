"""Writes a bundle: the bytecode of the warm path, in groups of modules that are needed together."""

import _imp
import ast
import marshal
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from statusline_theme.startup import HEAD_BYTES, loader
from statusline_theme.startup.stripping import compile_stripped
from statusline_theme.system import files, load_site_packages, package

# Whatever a render may need with its theme compiled.
_WARM = (
    *("__init__.py", "launch.py", "limits.py", "engine.py"),
    *("system/*.py", "drawing/*.py", "fields/*.py", "hosts/*.py", "sources/**/*.py", "hostcall/*.py"),
    *[f"config/{name}.py" for name in ("__init__", "defaults", "profiles", "settings")],
    *[f"theme/{name}.py" for name in ("__init__", "cache", "draw", "evaluate")],
    *[f"template/{name}.py" for name in ("__init__", "evaluate", "runtime", "operators", "arithmetic", "strftime")],
    "template/filters/*.py",
)
# Each of these, with what it imports that no earlier one does, loads in one step. Any other module loads by itself.
_GROUPS = (
    ("launch", "hostcall.head_start", "hostcall.unchanged"),
    ("hostcall.main", "sources.transcript", "sources.quota.source"),
    ("sources.vcs.source",),
    ("system.lock", "system.programs"),
    ("sources.ledger.file",),
    ("system.processes",),
    ("sources.quota.readings",),
    ("hostcall.news", "system.drafts"),
    ("sources.activity.claude_state",),
    ("sources.others.source",),
    ("sources.activity.source", "sources.activity.logs", "sources.activity.report", "sources.activity.side_files"),
    ("sources.activity.lines", "sources.activity.targets"),
    ("sources.vcs.git_status",),
    ("drawing.ruler", "theme.draw", "template.filters.drawing"),
)


def write_bundle(launcher: str) -> None:
    files.write_private(f"{launcher}.bundle", bundle())


def bundle() -> bytes:
    load_site_packages()
    dependency = find_spec("jinja2")
    assert dependency
    index: loader.Index = {}
    body = b""
    for group in _groups():
        data = marshal.dumps([_bundled(name, path) for name, path in group.items()])
        index |= dict.fromkeys(group, (8 + HEAD_BYTES + len(body), len(data), _imp.source_hash(0, data)))
        body += data
    # The index follows the modules, since the head has a fixed size.
    watched = {path: loader.changed_at(path) for path in (loader.__file__, str(dependency.origin))}
    table = marshal.dumps((files.parent(package.FOLDER), index, watched))
    call = f"start(__file__, bundle, {8 + HEAD_BYTES + len(body)}, {_imp.source_hash(0, table)!a})"
    source = Path(loader.__file__).read_bytes() + call.encode()
    head = marshal.dumps(compile(source, loader.__file__, "exec", optimize=2)).ljust(HEAD_BYTES)
    return _imp.source_hash(sys.hexversion, head) + head + body + table


def _bundled(name: str, path: Path) -> "loader.Module":
    """Outside a checkout, the watched files show an upgrade, which spares looking at each module's."""
    changed_at = loader.changed_at(str(path)) if package.IS_CHECKOUT else 0
    return name, changed_at, compile_stripped(path)


def _groups() -> Iterator[dict[str, Path]]:
    """Paths by module name, each module after those that it imports."""
    root = Path(package.FOLDER)
    left = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for pattern in _WARM
        for path in root.glob(pattern)
    }

    def take(name: str) -> Iterator[tuple[str, Path]]:
        if name in left:
            yield from take(name.rpartition(".")[0])
        if path := left.pop(name, None):
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.ImportFrom):
                    for imported in (str(node.module), *[f"{node.module}.{alias.name}" for alias in node.names]):
                        yield from take(imported)
            yield name, path

    for names in _GROUPS:
        yield dict(module for name in names for module in take(f"statusline_theme.{name}"))
    yield from ({name: path} for name, path in left.items())
