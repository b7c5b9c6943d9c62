"""Finds a name that nothing has yet, for a new theme, segment or command."""

from collections.abc import Callable


def free_name(wanted: str, is_taken: Callable[[str], bool], separator: str = "-") -> str:
    """Return the first of `wanted`, `wanted-2`, `wanted-3` and so on that is not taken."""
    name = wanted
    number = 1
    while is_taken(name):
        number += 1
        name = f"{wanted}{separator}{number}"
    return name
