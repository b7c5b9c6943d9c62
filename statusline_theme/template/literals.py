"""What can be told of a compiled template without any data."""

from collections.abc import Iterator

from statusline_theme.drawing.links import LONGEST_URL, host_of, tidied
from statusline_theme.template import nodes
from statusline_theme.values import Value


def constants(node: nodes.Expression) -> Iterator[Value]:
    """The values that an expression is seen to take."""
    match node["kind"]:
        case "const":
            yield node["value"]
        case "choose":
            yield from (*constants(node["then"]), *constants(node["otherwise"]))
        case "or":
            yield from (*constants(node["left"]), *constants(node["right"]))


def is_literal(template: nodes.Template) -> bool:
    """Whether it is the same whatever the data."""
    return all(isinstance(part, str) for part in _parts(template))


def literal_start(template: nodes.Template) -> str:
    """The text up to the first part that depends on data, or up to where it is too long for an address."""
    text = ""
    for part in _parts(template):
        if not isinstance(part, str) or len(text) > 2 * LONGEST_URL:
            break
        text += part
    return text[: 2 * LONGEST_URL]


def literal_address(url: nodes.Template) -> str | None:
    """The https address of a link that is wholly literal."""
    address = tidied(literal_start(url))
    return address if is_literal(url) and host_of(address) else None


def first_field(template: nodes.Template) -> str | None:
    """The field that it starts with."""
    first = next(_parts(template), "")
    return ".".join(first["path"]) if not isinstance(first, str) and first["kind"] == "name" else None


def _parts(template: nodes.Template) -> Iterator[str | nodes.Expression | nodes.Statement]:
    """What it prints, one after the other, with constants as text."""
    for node in template:
        if isinstance(node, str) or node["kind"] != "print":
            yield node
        elif (value := node["value"])["kind"] == "concatenate":
            yield from _parts([{"kind": "print", "value": part} for part in value["parts"]])
        else:
            yield str(value["value"]) if value["kind"] == "const" else value
