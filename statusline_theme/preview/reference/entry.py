"""One segment, field or filter of the reference."""

import re
from dataclasses import dataclass


@dataclass
class Entry:
    name: str
    # Markdown.
    meaning: str
    # From the sample payloads; empty if none has a value for it.
    example: str
    # The names of the hosts on which it can show.
    hosts: list[str]

    @property
    def plain_meaning(self) -> str:
        """Without links, which lead nowhere outside the docs."""
        return re.sub(r"\[([^\[\]]+)\]\([^()]+\)", r"\1", self.meaning)
