"""Takes out of a module what only type checkers and other systems need, so that its bytecode loads sooner."""

import ast
import sys
from pathlib import Path
from types import CodeType


def compile_stripped(path: Path) -> CodeType:
    tree = ast.fix_missing_locations(_Stripped().visit(ast.parse(path.read_bytes())))
    return compile(tree, path.as_posix(), "exec", optimize=2)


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
