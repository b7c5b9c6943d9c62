"""The declaration of a field, from which the compiler, the schema and the docs know it."""

from typing import Literal

Kind = Literal["text", "number", "count", "percent", "seconds", "instant", "flag", "list", "table"]


class Field:
    """The type and the meaning of one field.

    `members` is the name under which the members of a table, or of a list's items, are declared.
    """

    def __init__(self, kind: Kind, meaning: str, members: str | None = None) -> None:
        self.kind = kind
        self.meaning = meaning
        self.members = members
