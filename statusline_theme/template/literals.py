"""Tells what can be known of a compiled template without any data."""

from collections.abc import Iterator

from statusline_theme.drawing.links import LONGEST_URL, host_of, tidied
from statusline_theme.template import nodes
from statusline_theme.values import Value


def constants(node: nodes.Expression) -> Iterator[Value]:
    """Yield the constants that an expression is seen to take, through `if` and `or`."""
    match node["kind"]:
        case "const":
            yield node["value"]
        case "choose":
            yield from constants(node["then"])
            yield from constants(node["otherwise"])
        case "or":
            yield from constants(node["left"])
            yield from constants(node["right"])


def is_literal(template: nodes.Template) -> bool:
    """Whether a template prints the same text whatever the data."""
    return all(isinstance(part, str) for part in _parts(template))


def literal_start(template: nodes.Template) -> str:
    """Return a template's text up to the first part that depends on data, or until it is too long for a URL."""
    text = ""
    for part in _parts(template):
        if not isinstance(part, str) or len(text) > 2 * LONGEST_URL:
            break
        text += part
    return text[: 2 * LONGEST_URL]


def literal_address(url: nodes.Template) -> str | None:
    """Return the address of a link that is wholly literal and https, and otherwise None."""
    address = tidied(literal_start(url))
    return address if is_literal(url) and host_of(address) else None


def first_field(template: nodes.Template) -> str | None:
    """Return the dotted name that a template prints first, or None if it starts with anything else."""
    first = next(_parts(template), "")
    if isinstance(first, str) or first["kind"] != "name":
        return None
    return ".".join(first["path"])


def _parts(template: nodes.Template) -> Iterator[str | nodes.Expression | nodes.Statement]:
    """Yield what a template prints, one part after the other, with constants as text."""
    for node in template:
        if isinstance(node, str) or node["kind"] != "print":
            yield node
            continue
        value = node["value"]
        if value["kind"] == "concatenate":
            yield from _parts([{"kind": "print", "value": part} for part in value["parts"]])
        elif value["kind"] == "const":
            yield str(value["value"])
        else:
            yield value
