"""Writes the file that bundle.py loads: the warm path's bytecode, without annotations and docstrings."""

import _imp
import ast
import marshal
import os
import sys
from pathlib import Path
from types import CodeType

from statusline_theme import bundle
from statusline_theme.system import files, folders

_PACKAGE = "statusline_theme"
# With all that they import at their top level, these are what a render of the default theme runs.
_ALWAYS = (
    "launch",
    "pipeline.command",
    "hosts.base",
    "render.filters.drawing",
    "sources.repository",
    "sources.activity",
)
_ON_DEMAND = (
    *("render.filled", "render.shades", "render.filters.lists", "render.filters.predicates"),
    *("system.programs", "system.background", "sources.git_status"),
)


class _Stripped(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.AST:
        """Settle the tests that are the same in every run, so that the compiler drops the other branch."""
        test = ast.unparse(node.test).removeprefix("TYPE_CHECKING or ")
        if test in ("TYPE_CHECKING", "sys.platform == 'win32'"):
            taken = test != "TYPE_CHECKING" and sys.platform == "win32"
            node = ast.copy_location(
                ast.If(ast.Constant(True), (node.body if taken else node.orelse) or [ast.Pass()], []), node
            )
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        return ast.Pass() if node.module == "__future__" else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value) if node.value else ast.Pass(), node)


class _Module:
    def __init__(self, name: str) -> None:
        self.path = _source_of(name)
        self.change_time = bundle.changed_at(self.path)
        self.tree = ast.fix_missing_locations(_Stripped().visit(ast.parse(Path(self.path).read_bytes())))

    def code(self) -> CodeType:
        code: CodeType = compile(self.tree, self.path, "exec", optimize=2)
        return code

    def imports(self) -> list[str]:
        found = []
        for node in self.tree.body:
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_PACKAGE):
                members = [f"{node.module}.{alias.name}" for alias in node.names]
                modules = [member for member in members if os.path.exists(_source_of(member))]
                found += modules + [str(node.module)] * (modules != members)
        return found


def _source_of(name: str) -> str:
    stem = folders.PACKAGE + name.removeprefix(_PACKAGE).replace(".", "/")
    return f"{stem}/__init__.py" if os.path.isdir(stem) else f"{stem}.py"


def write_bundle(path: str) -> None:
    always: dict[str, _Module] = {}
    seen = {_PACKAGE}

    def add(name: str) -> None:
        if name not in seen:
            seen.add(name)
            module = _Module(name)
            for imported in module.imports():
                add(imported)
            always[name] = module
            add(name.rpartition(".")[0])

    for name in _ALWAYS:
        add(f"{_PACKAGE}.{name}")
    hosts = [f"hosts.{sample.stem}" for sample in Path(folders.PACKAGE, "hosts").glob("*.json")]
    on_demand = {f"{_PACKAGE}.{name}": _Module(f"{_PACKAGE}.{name}") for name in (*_ON_DEMAND, *hosts)}
    data = marshal.dumps(
        (
            (sys.version, bundle.__file__),
            [(module.path, module.change_time) for module in (*always.values(), *on_demand.values())],
            [(name, module.code()) for name, module in always.items()],
            {name: marshal.dumps(module.code()) for name, module in on_demand.items()},
        )
    )
    files.write_private(path, _imp.source_hash(0, data) + data)
