"""The nodes of a compiled template. They are plain data, so that they can be cached, and `kind` tells them apart."""

from typing import Literal, TypeAlias, TypedDict

from statusline_theme.values import Value


class Const(TypedDict):
    """A literal, or a `vars.x` or `icons.x`, which are known when the theme is compiled."""

    kind: Literal["const"]
    value: Value


class Name(TypedDict):
    """A field or a local name, with any fixed keys after it: `quota.week.percent`"""

    kind: Literal["name"]
    path: tuple[str, ...]


class Item(TypedDict):
    """`container[key]`"""

    kind: Literal["item"]
    container: "Expression"
    key: "Expression"


class Slice(TypedDict):
    """`container[start:stop:step]`"""

    kind: Literal["slice"]
    container: "Expression"
    start: "Expression | None"
    stop: "Expression | None"
    step: "Expression | None"


class Items(TypedDict):
    """`[a, b]` or `(a, b)`"""

    kind: Literal["list", "tuple"]
    items: list["Expression"]


class Pairs(TypedDict):
    """`{key: value}`"""

    kind: Literal["dict"]
    pairs: list[tuple["Expression", "Expression"]]


class Unary(TypedDict):
    """`not x`, `-x`, `+x` or `x is defined`"""

    kind: Literal["not", "negative", "positive", "defined"]
    operand: "Expression"


class Logic(TypedDict):
    """`left and right` or `left or right`"""

    kind: Literal["and", "or"]
    left: "Expression"
    right: "Expression"


class Arithmetic(TypedDict):
    """`left + right`, or the same with any of `-`, `*`, `/`, `//`, `%` and `**`"""

    kind: Literal["arithmetic"]
    operator: str
    left: "Expression"
    right: "Expression"


class Concatenate(TypedDict):
    """`a ~ b ~ c`"""

    kind: Literal["concatenate"]
    parts: list["Expression"]


class Compare(TypedDict):
    """`first < a <= b`. `rest` holds Jinja's name for each operator, with the operand after it."""

    kind: Literal["compare"]
    first: "Expression"
    rest: list[tuple[str, "Expression"]]


class Choose(TypedDict):
    """`then if test else otherwise`"""

    kind: Literal["choose"]
    test: "Expression"
    then: "Expression"
    otherwise: "Expression"


class Call(TypedDict):
    """A filter, test or method. `table` is the module of `filters` that holds it."""

    kind: Literal["call"]
    table: str
    name: str
    subject: "Expression"
    positional: list["Expression"]
    named: dict[str, "Expression"]


class Block(TypedDict):
    """The text of a `filter` or `set` block."""

    kind: Literal["block"]
    body: "Template"


Expression: TypeAlias = (
    Const
    | Name
    | Item
    | Slice
    | Items
    | Pairs
    | Unary
    | Logic
    | Arithmetic
    | Concatenate
    | Compare
    | Choose
    | Call
    | Block
)
# A name to set, or several to unpack a value into.
Target: TypeAlias = str | tuple["Target", ...]


class Print(TypedDict):
    """`{{ value }}`"""

    kind: Literal["print"]
    value: Expression


class If(TypedDict):
    """An `{% if %}`. `branches` holds the test and the body of the `if`, and of each `elif`."""

    kind: Literal["if"]
    branches: list[tuple[Expression, "Template"]]
    otherwise: "Template"


class For(TypedDict):
    """`{% for target in source if test %}body{% else %}otherwise{% endfor %}`"""

    kind: Literal["for"]
    target: Target
    source: Expression
    test: Expression | None
    body: "Template"
    otherwise: "Template"


class Set(TypedDict):
    """`{% set target = value %}`"""

    kind: Literal["set"]
    target: Target
    value: Expression


class With(TypedDict):
    """`{% with target = value %}body{% endwith %}`"""

    kind: Literal["with"]
    bindings: list[tuple[Target, Expression]]
    body: "Template"


Statement: TypeAlias = Print | If | For | Set | With
# Statements, and the literal text between them.
Template: TypeAlias = list[Statement | str]

ABSENT: Const = {"kind": "const", "value": None}


def const(value: Value) -> Const:
    """Return the node for a value that is known when the theme is compiled."""
    return {"kind": "const", "value": value}


def names_in(part: object) -> set[tuple[str, ...]]:
    """Return the path of every name in any nesting of nodes, lists and tables."""
    if isinstance(part, dict):
        if part.get("kind") == "name":
            return {part["path"]}
        part = [] if part.get("kind") == "const" else list(part.values())
    if not isinstance(part, (list, tuple)):
        return set()
    return {path for member in part for path in names_in(member)}
