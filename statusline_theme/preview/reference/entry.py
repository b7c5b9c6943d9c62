"""The part that the reference's segments, fields and filters have in common."""

import re
from dataclasses import dataclass


@dataclass
class ReferenceEntry:
    """One segment, field or filter of the reference."""

    name: str
    # The meaning is in Markdown.
    meaning: str
    # The example comes from the sample payloads. It is empty if none has a value for it.
    example: str
    # These are the names of the hosts on which it can show.
    hosts: list[str]

    @property
    def plain_meaning(self) -> str:
        """Return the meaning without its Markdown links, which lead nowhere outside the docs."""
        return re.sub(r"\[([^\[\]]+)\]\([^()]+\)", r"\1", self.meaning)
