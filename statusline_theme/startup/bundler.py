"""Writes a bundle: the warm path's bytecode, without annotations and docstrings."""

import _imp
import _json
import ast
import marshal
import sys
from importlib.util import find_spec
from pathlib import Path

from statusline_theme.startup import HEAD_BYTES, loader
from statusline_theme.system import files, folders, load_site_packages

_WARM_PACKAGES = ("system", "render", "fields", "hosts", "sources", "pipeline")
_WARM_MODULES = ("__init__.py", "launch.py", "limits.py", "startup/loader.py")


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

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node if node.decorator_list else self.generic_visit(node)  # a dataclass needs its annotations

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value) if node.value else ast.Pass(), node)


def _compiled(source: bytes, path: Path) -> bytes:
    tree = ast.fix_missing_locations(_Stripped().visit(ast.parse(source)))
    return marshal.dumps(compile(tree, path, "exec", optimize=2))


def write_bundle(launcher: str) -> None:
    files.write_private(f"{launcher}.bundle", bundle())


def bundle() -> bytes:
    load_site_packages()
    dependency = find_spec("jinja2")
    assert dependency
    package = Path(folders.PACKAGE)
    paths = [package / name for name in _WARM_MODULES]
    paths += [path for name in _WARM_PACKAGES for path in (package / name).rglob("*.py")]
    index, body = {}, b""
    for path in paths:
        seen, source = loader.changed_at(str(path)), path.relative_to(package.parent).as_posix()
        name = source.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        code = _compiled(path.read_bytes(), path)
        index[name] = f"/{source}", seen, 8 + HEAD_BYTES + len(body), len(code), _imp.source_hash(0, code)
        body += code
    # These go in as bytes, since a literal would be built up item by item on every run.
    arguments = str(package.parent), index, dependency.origin, getattr(_json, "__file__", None)
    call = f"start(__file__, bundle, *marshal.loads({marshal.dumps(arguments)!a}))"
    path = Path(loader.__file__)
    head = _compiled(path.read_bytes() + call.encode(), path).ljust(HEAD_BYTES)
    assert len(head) == HEAD_BYTES
    return _imp.source_hash(sys.hexversion, head) + head + body
