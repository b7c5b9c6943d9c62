"""What a TOML value may be. A shape checks a file, and describes itself for the schemas and the docs."""

import json
import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from statusline_theme.userfiles.habits import habit_hint
from statusline_theme.userfiles.problems import Problems, closest, quoted, suggestion
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

Schema = dict[str, Value]

_TYPE_NAMES = {
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
    list: "an array",
    dict: "a table",
}
_LARGEST = 2**63
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_HOW_TO_WRITE = {
    "line": "write [line.1], [line.2] and so on",
    "alert": "write [[alert]]",
    "profile": "write [[profile]]",
    "style": 'write its words in one text, such as "bold red" or "color(208)"',
    "thresholds": "write { warn = 60, danger = 85 }",
    "rules": 'write [{ when = "...", style = "..." }]',
    "priority": "write one such as 90; the lowest is dropped first",
}


@dataclass
class Context:
    problems: Problems
    top_level_keys: Collection[str]


class Shape:
    types: tuple[type, ...] = ()

    def checked(self, node: Node, context: Context) -> Node | None:
        """The node without its faulty parts, which are reported; None if nothing of it is left."""
        if type(node.value) in self.types:
            return self.check_content(node, context)
        name = next(part for part in reversed(node.path) if isinstance(part, str))
        subject = quoted(name) if node.path[-1] == name else f"each item of {quoted(name)}"
        found = _TYPE_NAMES.get(type(node.value), "a date")
        context.problems.error(node, f"{subject} must be {self.describe()}, not {found}", self._hint(name, node.value))
        return None

    def _hint(self, name: str, value: object) -> str:
        if isinstance(value, str) and list in self.types:
            words = value[:200].split() if name == "run" else [value[:40]]
            if re.fullmatch(r"[\w ,]+", value[:200]):
                words = re.findall(r"\w+", value[:200]) if name != "run" else words
            return f"write {json.dumps(words, ensure_ascii=False)}"
        if isinstance(value, str) and int in self.types and name.isdecimal():
            return f"the style comes first: write {value[:40]} = {name}"
        if isinstance(value, str) and (value in ("true", "false") or (int in self.types and _NUMBER.fullmatch(value))):
            return "remove the quotes"
        if isinstance(value, str) and int in self.types and _NUMBER.search(value[:40]):
            return "write just the number, with no quotes and no unit" + ", in seconds" * (name in ("every", "timeout"))
        return _HOW_TO_WRITE.get(name, "")

    def check_content(self, node: Node, context: Context) -> Node | None:
        return node

    def describe(self) -> str:
        return " or ".join(dict.fromkeys(_TYPE_NAMES[kind] for kind in self.types))

    def schema(self) -> Schema:
        raise NotImplementedError


@dataclass
class Text(Shape):
    longest: int | None = None
    # A pattern for the whole text, and what it asks for in words.
    pattern: tuple[str, str] | None = None
    types = (str,)

    def check_content(self, node: Node, context: Context) -> Node | None:
        if self.longest and len(node.value) > self.longest:
            context.problems.error(node, f"this text is longer than {self.longest} characters")
        elif self.pattern and not re.fullmatch(self.pattern[0], node.value):
            context.problems.error(node, f"{quoted(node.value)} is not {self.pattern[1]}")
        else:
            return node
        return None

    def schema(self) -> Schema:
        longest = {"maxLength": self.longest} if self.longest else {}
        return {"type": "string", **longest, **({"pattern": f"^(?:{self.pattern[0]})$"} if self.pattern else {})}


class Flag(Shape):
    types = (bool,)

    def schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass
class Number(Shape):
    least: float | None = None
    most: float | None = None
    whole: bool = False
    types = (int, float)

    def check_content(self, node: Node, context: Context) -> Node | None:
        least, most = -_LARGEST if self.least is None else self.least, _LARGEST if self.most is None else self.most
        if least <= node.value <= most and not (self.whole and node.value != math.floor(node.value)):
            return node.holding(int(node.value)) if self.whole else node
        bounds = "of ordinary size" if self.least is None else f"from {self.least:g} to {most:g}"
        context.problems.error(node, f"this must be a {'whole ' * self.whole}number {bounds}")
        return None

    def schema(self) -> Schema:
        bounds = {name: bound for name, bound in (("minimum", self.least), ("maximum", self.most)) if bound is not None}
        return {"type": "integer" if self.whole else "number", **bounds}


class Choice(Shape):
    def __init__(self, *options: str | int) -> None:
        self.options = options
        self.types = tuple(dict.fromkeys(map(type, options)))

    def check_content(self, node: Node, context: Context) -> Node | None:
        if node.value in self.options:
            return node
        name = node.value if isinstance(node.value, str) or abs(node.value) < _LARGEST else "..."
        context.problems.unknown(node, str(node.path[-1]), str(name), dict.fromkeys(map(str, self.options)))
        return None

    def describe(self) -> str:
        return "one of " + ", ".join(dict.fromkeys(map(str, self.options)))

    def schema(self) -> Schema:
        return {"enum": list(self.options)}


@dataclass
class Array(Shape):
    item: Shape
    needs_one: bool = False
    types = (list,)

    def check_content(self, node: Node, context: Context) -> Node | None:
        if self.needs_one and not node.value:
            context.problems.error(node, "this array cannot be empty")
            return None
        return node.holding([item for found in node.value if (item := self.item.checked(found, context))])

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema(), **({"minItems": 1} if self.needs_one else {})}


class Either(Shape):
    def __init__(self, *shapes: Shape) -> None:
        self.shapes = shapes
        self.types = tuple(kind for shape in shapes for kind in shape.types)

    def check_content(self, node: Node, context: Context) -> Node | None:
        return next(shape for shape in self.shapes if type(node.value) in shape.types).checked(node, context)

    def schema(self) -> Schema:
        return {"anyOf": [shape.schema() for shape in self.shapes]}


class Anything(Shape):
    types = (str, bool, int, float, list, dict)

    def check_content(self, node: Node, context: Context) -> Node | None:
        return Either(Text(), Flag(), Number(), Array(self), Table(others=self)).checked(node, context)

    def schema(self) -> Schema:
        return {}


@dataclass
class Key:
    shape: Shape
    meaning: str
    required: bool = False


@dataclass
class Table(Shape):
    keys: dict[str, Key] = field(default_factory=dict)
    # The shape under keys of the author's choosing, and a pattern for those keys with what it asks for in words.
    others: Shape | None = None
    other_names: tuple[str, str] | None = None
    # Whether `false` may stand for any value, to remove an inherited one.
    removable: bool = False
    noun: str = "key"
    # Where keys go that are often put here by mistake.
    belongs: dict[str, str] = field(default_factory=dict)
    types = (dict,)

    def check_content(self, node: Node, context: Context) -> Node | None:
        kept = {key: item for key, found in node.value.items() if (item := self._entry(key, found, context))}
        required = [key for key, declared in self.keys.items() if declared.required]
        for key in required:
            # A misspelt key is reported already, with this one as its fix.
            if key not in node.value and not any(
                f"'{key}'?" in self.hint_for(other) for other in node.value.keys() - self.keys.keys()
            ):
                context.problems.error(node, f"this table needs {quoted(key)}", on_key=True)
        return node.holding(kept) if all(key in kept for key in required) else None

    def _entry(self, key: str, node: Node, context: Context) -> Node | None:
        shape = self.keys[key].shape if key in self.keys else self.others
        if self.other_names and not re.fullmatch(self.other_names[0], key):
            context.problems.error(node, f"{quoted(key)} is not {self.other_names[1]}", on_key=True)
            return None
        if shape:
            return node if self.removable and node.value is False else shape.checked(node, context)
        if len(node.path) > 1 and key in context.top_level_keys:
            context.problems.error(node, *misplaced(key, node), on_key=True)
        else:
            message = f"unknown {self.noun} {quoted(key)}"
            context.problems.error(node, message, self.hint_for(key, node), on_key=True)
        return None

    def hint_for(self, key: str, node: Node | None = None) -> str:
        """For a key that this table does not have."""
        hint = self.belongs.get(key) or habit_hint("key", key, self.keys)
        if not hint and not closest(key, self.keys):
            hint = self._place_of(key, node)
        return hint or suggestion(key, self.keys) or f"choose from {', '.join(self.keys)}"

    def _place_of(self, key: str, node: Node | None) -> str:
        """Where the key would be right, if that is one table further in."""
        inner = node.value.keys() if node and isinstance(node.value, dict) else set()
        for name, declared in self.keys.items():
            if not isinstance(table := declared.shape, Table):
                continue
            has_its_keys = inner and isinstance(table.others, Table) and inner <= table.others.keys.keys()
            if key in table.keys or (has_its_keys and not table.other_names):
                return f"write [{name}.{key}]" if inner else f"put it under [{name}]"
        return ""

    def schema(self) -> Schema:
        def entry(shape: Shape) -> Schema:
            return {"anyOf": [shape.schema(), {"const": False}]} if self.removable else shape.schema()

        schema: Schema = {"type": "object", "additionalProperties": entry(self.others) if self.others else False}
        if self.keys:
            schema["properties"] = {name: {"description": k.meaning, **entry(k.shape)} for name, k in self.keys.items()}
        if required := [name for name, key in self.keys.items() if key.required]:
            schema["required"] = required
        if self.other_names:
            schema["propertyNames"] = {"pattern": f"^(?:{self.other_names[0]})$"}
        return schema


def misplaced(key: str, node: Node) -> tuple[str, str]:
    table = ".".join(part for part in node.path[:-1] if isinstance(part, str))
    return f"{quoted(key)} is a top-level key, but it stands under [{table}]", "move it above the first [table]"


def checked_file(shape: Table, root: Node, problems: Problems) -> Node:
    return shape.checked(root, Context(problems, shape.keys)) or root.holding({})
