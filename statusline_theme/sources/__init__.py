"""Facts from this machine rather than from the payload. A source is loaded only for a theme that reads its fields."""

import functools
import importlib
from collections.abc import Collection

from statusline_theme.sources.base import Query, Source

# The modules that define a SOURCE. They are asked in this order, and each sees the fields of those before it.
NAMES = (
    "transcript",
    "activity.source",
    "activity.turns",
    "variables",
    "machine",
    "kube",
    "python",
    "vcs.source",
    # Commands come after git, since one with `payload` may use up the wait that all sources share.
    "commands",
    "pull_request",
    "sessions.quota.source",
    "sessions.ledger.source",
    "sessions.others.source",
    "setup",
    "rest",
    "runway",
)


@functools.cache
def named(name: str) -> Source:
    """Import and return the source that has this name in NAMES."""
    source: Source = importlib.import_module(f"{__name__}.{name}").SOURCE
    return source


def needed_for(reads: Collection[str]) -> list[str]:
    """Return the names of the sources that give any of these fields.

    This imports every source, so a compiled theme keeps the list.
    """
    return [name for name in NAMES if named(name).gives_any_of(reads)]


def gather(query: Query, names: Collection[str]) -> None:
    """Add these sources' fields to the query's. A source that fails loses only its own fields."""
    for name in [name for name in NAMES if name in names]:
        try:
            source = named(name)
            if source.serves(query.host.name):
                query.fields.update(source.sample(query) if query.scenario else source.gather(query))
        except Exception as error:
            query.failures[name] = f"internal error: {error!r}"
