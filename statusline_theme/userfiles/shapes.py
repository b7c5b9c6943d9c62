"""Declares what a TOML value may be. A shape checks a file, and describes itself for the schemas and the docs."""

import json
import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from statusline_theme.userfiles.habits import habit_hint
from statusline_theme.userfiles.problems import Problems, closest_name, quoted, suggestion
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
# These are the hints for keys whose value has the wrong type.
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
class CheckContext:
    """What the check of one file needs throughout: where to report, and which keys belong at its top."""

    problems: Problems
    top_level_keys: Collection[str]


class Shape:
    """A rule for one value: the types that it may have, and what it may hold."""

    types: tuple[type, ...] = ()

    def checked(self, node: Node, context: CheckContext) -> Node | None:
        """Report the node's faults, and return it without the faulty parts, or None if nothing of it is left."""
        if type(node.value) in self.types:
            return self.check_content(node, context)
        name = next(part for part in reversed(node.path) if isinstance(part, str))
        subject = quoted(name) if node.path[-1] == name else f"each item of {quoted(name)}"
        found = _TYPE_NAMES.get(type(node.value), "a date")
        hint = self._wrong_type_hint(name, node.value)
        context.problems.error(node, f"{subject} must be {self.describe()}, not {found}", hint)
        return None

    def _wrong_type_hint(self, name: str, value: object) -> str:
        """Return how to write the value of the key `name`, which has the wrong type."""
        general_hint = _HOW_TO_WRITE.get(name, "")
        if not isinstance(value, str):
            return general_hint
        if list in self.types:
            return f"write {json.dumps(_likely_items(value), ensure_ascii=False)}"
        wants_number = int in self.types
        if wants_number and name.isdecimal():
            return f"the style comes first: write {value[:40]} = {name}"
        if value in ("true", "false") or (wants_number and _NUMBER.fullmatch(value)):
            return "remove the quotes"
        if wants_number and _NUMBER.search(value[:40]):
            unit = ", in seconds" if name in ("every", "timeout") else ""
            return f"write just the number, with no quotes and no unit{unit}"
        return general_hint

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Check a node that is known to have one of the right types. Return what `checked` returns."""
        return node

    def describe(self) -> str:
        """Return what the value must be in words, such as "text or an array"."""
        return " or ".join(dict.fromkeys(_TYPE_NAMES[kind] for kind in self.types))

    def schema(self) -> Schema:
        """Return the shape as a JSON Schema."""
        raise NotImplementedError


def _likely_items(text: str) -> list[str]:
    """Return the array that was probably meant by a text."""
    start = text[:200]
    if re.fullmatch(r"[\w ,]+", start):
        return re.findall(r"\w+", start)
    return [text[:40]]


@dataclass
class Text(Shape):
    """A string, which may have a greatest length and a pattern."""

    longest: int | None = None
    # This holds a pattern for the whole text, and what it asks for in words.
    pattern: tuple[str, str] | None = None
    types = (str,)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Return the node, or report a text that is too long or does not match the pattern and return None."""
        if self.longest and len(node.value) > self.longest:
            context.problems.error(node, f"this text is longer than {self.longest} characters")
        elif self.pattern and not re.fullmatch(self.pattern[0], node.value):
            context.problems.error(node, f"{quoted(node.value)} is not {self.pattern[1]}")
        else:
            return node
        return None

    def schema(self) -> Schema:
        """Return the JSON Schema of a string, with its length limit and pattern."""
        schema: Schema = {"type": "string"}
        if self.longest:
            schema["maxLength"] = self.longest
        if self.pattern:
            schema["pattern"] = f"^(?:{self.pattern[0]})$"
        return schema


class Flag(Shape):
    """Either true or false."""

    types = (bool,)

    def schema(self) -> Schema:
        """Return the JSON Schema of a boolean."""
        return {"type": "boolean"}


@dataclass
class Number(Shape):
    """A number, which may have bounds and may have to be whole."""

    least: float | None = None
    most: float | None = None
    whole: bool = False
    types = (int, float)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Return the node, or report a number that is out of range or wrongly has a fraction and return None."""
        least = -_LARGEST if self.least is None else self.least
        most = _LARGEST if self.most is None else self.most
        if least <= node.value <= most and not (self.whole and node.value != math.floor(node.value)):
            return node.with_value(int(node.value)) if self.whole else node
        bounds = "of ordinary size" if self.least is None else f"from {self.least:g} to {most:g}"
        noun = "whole number" if self.whole else "number"
        context.problems.error(node, f"this must be a {noun} {bounds}")
        return None

    def schema(self) -> Schema:
        """Return the JSON Schema of a number or an integer, with its bounds."""
        schema: Schema = {"type": "integer" if self.whole else "number"}
        if self.least is not None:
            schema["minimum"] = self.least
        if self.most is not None:
            schema["maximum"] = self.most
        return schema


class Choice(Shape):
    """One of a few fixed values."""

    def __init__(self, *options: str | int) -> None:
        self.options = options
        self.types = tuple(dict.fromkeys(map(type, options)))

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Return the node if its value is one of the options, and else report it and return None."""
        if node.value in self.options:
            return node
        # Python refuses to turn a huge number into text.
        name = node.value if isinstance(node.value, str) or abs(node.value) < _LARGEST else "..."
        context.problems.unknown(node, str(node.path[-1]), str(name), dict.fromkeys(map(str, self.options)))
        return None

    def describe(self) -> str:
        """Return "one of" and the options."""
        return "one of " + ", ".join(dict.fromkeys(map(str, self.options)))

    def schema(self) -> Schema:
        """Return the JSON Schema that lists the options."""
        return {"enum": list(self.options)}


@dataclass
class Array(Shape):
    """An array whose items all have one shape."""

    item: Shape
    needs_one: bool = False
    types = (list,)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Check each item, and return the array without the faulty ones, or None if it is wrongly empty."""
        if self.needs_one and not node.value:
            context.problems.error(node, "this array cannot be empty")
            return None
        items = [self.item.checked(item, context) for item in node.value]
        return node.with_value([item for item in items if item])

    def schema(self) -> Schema:
        """Return the JSON Schema of an array of the item's shape."""
        schema: Schema = {"type": "array", "items": self.item.schema()}
        if self.needs_one:
            schema["minItems"] = 1
        return schema


class Either(Shape):
    """A value of any of several shapes. Its type decides which of them checks it."""

    def __init__(self, *shapes: Shape) -> None:
        self.shapes = shapes
        self.types = tuple(kind for shape in shapes for kind in shape.types)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Check the node against the first of the shapes that takes its type."""
        fitting = next(shape for shape in self.shapes if type(node.value) in shape.types)
        return fitting.checked(node, context)

    def schema(self) -> Schema:
        """Return the JSON Schema that allows any of the shapes."""
        return {"anyOf": [shape.schema() for shape in self.shapes]}


class Anything(Shape):
    """Any value that holds no date, and no number beyond ordinary size."""

    types = (str, bool, int, float, list, dict)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Check the node as a text, flag, number, array or table, whichever it is."""
        return Either(Text(), Flag(), Number(), Array(self), Table(others=self)).checked(node, context)

    def schema(self) -> Schema:
        """Return the empty JSON Schema, which allows any value."""
        return {}


@dataclass
class Key:
    """The declaration of one key of a table: its value's shape, and its meaning for the docs."""

    shape: Shape
    meaning: str
    required: bool = False


@dataclass
class Table(Shape):
    """A table with declared keys, keys of the author's choosing, or both."""

    keys: dict[str, Key] = field(default_factory=dict)
    # This is the shape under keys of the author's choosing.
    others: Shape | None = None
    # This holds a pattern for those keys, and what it asks for in words.
    other_names: tuple[str, str] | None = None
    # If this is set, `false` may stand for any value, to remove an inherited one.
    removable: bool = False
    # Messages call a key of this table by this word.
    noun: str = "key"
    # These hints say where keys go that are often put here by mistake.
    belongs: dict[str, str] = field(default_factory=dict)
    types = (dict,)

    def check_content(self, node: Node, context: CheckContext) -> Node | None:
        """Check each key, and return the table without the faulty ones, or None if it then lacks a required key."""
        kept = {}
        for key, written in node.value.items():
            if checked := self._checked_value(key, written, context):
                kept[key] = checked
        required = self._required_keys()
        for key in required:
            # A misspelt key is reported already, with this one as its fix.
            if key not in node.value and not self._has_misspelling_of(key, node):
                context.problems.error(node, f"this table needs {quoted(key)}", on_key=True)
        return node.with_value(kept) if all(key in kept for key in required) else None

    def _required_keys(self) -> list[str]:
        """Return the names of the keys that the table must have."""
        return [key for key, declared in self.keys.items() if declared.required]

    def _has_misspelling_of(self, key: str, table: Node) -> bool:
        """Whether the table has an unknown key whose hint suggests this key."""
        unknown_keys = table.value.keys() - self.keys.keys()
        return any(f"'{key}'?" in self.hint_for(unknown) for unknown in unknown_keys)

    def _checked_value(self, key: str, node: Node, context: CheckContext) -> Node | None:
        """Check one key of the table and its value. Return the value's node, or None if it cannot be used."""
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
        """Return a hint for a key that this table does not have: what was meant, or where it belongs."""
        hint = self.belongs.get(key) or habit_hint("key", key, self.keys)
        if not hint and not closest_name(key, self.keys):
            hint = self._inner_table_hint(key, node)
        return hint or suggestion(key, self.keys) or f"choose from {', '.join(self.keys)}"

    def _inner_table_hint(self, key: str, node: Node | None) -> str:
        """Return a hint that names the inner table in which the key would be right, or "" if there is none."""
        inner_keys = node.value.keys() if node and isinstance(node.value, dict) else set()
        for name, declared in self.keys.items():
            table = declared.shape
            if not isinstance(table, Table):
                continue
            # `[git]` with the keys of a segment was probably meant as `[segment.git]`.
            fits_as_member = inner_keys and isinstance(table.others, Table) and inner_keys <= table.others.keys.keys()
            if key in table.keys or (fits_as_member and not table.other_names):
                return f"write [{name}.{key}]" if inner_keys else f"put it under [{name}]"
        return ""

    def schema(self) -> Schema:
        """Return the JSON Schema of an object with the table's keys."""
        others = self._value_schema(self.others) if self.others else False
        schema: Schema = {"type": "object", "additionalProperties": others}
        if self.keys:
            schema["properties"] = {
                name: {"description": key.meaning, **self._value_schema(key.shape)} for name, key in self.keys.items()
            }
        if required := self._required_keys():
            schema["required"] = required
        if self.other_names:
            schema["propertyNames"] = {"pattern": f"^(?:{self.other_names[0]})$"}
        return schema

    def _value_schema(self, shape: Shape) -> Schema:
        """Return the JSON Schema for one key's value, which also allows `false` if keys can be removed."""
        if self.removable:
            return {"anyOf": [shape.schema(), {"const": False}]}
        return shape.schema()


def misplaced(key: str, node: Node) -> tuple[str, str]:
    """Return the message and the hint for a top-level key that stands under a table's header."""
    table = ".".join(part for part in node.path[:-1] if isinstance(part, str))
    return f"{quoted(key)} is a top-level key, but it stands under [{table}]", "move it above the first [table]"


def checked_file(shape: Table, root: Node, problems: Problems) -> Node:
    """Report where a whole file does not fit its shape, and return its tree without the faulty parts."""
    return shape.checked(root, CheckContext(problems, shape.keys)) or root.with_value({})
