"""The type of plain data: what JSON and TOML hold, what fields are, and what templates work with."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

# None is an absent value.
Value: TypeAlias = bool | int | float | str | Sequence["Value"] | Mapping[str, "Value"] | None
# Fields by their dotted names, as a host or a source gives them. None is absent.
Facts: TypeAlias = Mapping[str, Value]
