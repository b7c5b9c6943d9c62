"""Every field that a template can read. The compiler's checks, the reference and the schema all come from here."""

from statusline_theme import sources
from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.table import ENGINE_FIELDS, HOST_FIELDS

# For each field that a source declares, the name of that source.
SOURCE_OF = {field: name for name in sources.NAMES for field in sources.named(name).fields}

_DECLARED = (
    HOST_FIELDS | ENGINE_FIELDS | {field: sources.named(name).fields[field] for field, name in SOURCE_OF.items()}
)
_GROUPS = list(dict.fromkeys(name.partition(".")[0] for name in _DECLARED))

# Each group's fields stand together, and those of no group come last.
FIELDS: dict[str, Field] = dict(
    sorted(_DECLARED.items(), key=lambda item: ("." not in item[0], _GROUPS.index(item[0].partition(".")[0])))
)

# The names that a template can start from. The others only declare the members of a table or of a list's items.
_ONLY_MEMBERS = {field.members for field in FIELDS.values()} - {"task"}
ROOTS = [root for root in dict.fromkeys(name.partition(".")[0] for name in FIELDS) if root not in _ONLY_MEMBERS]


def members_of(name: str) -> dict[str, str]:
    """Return the members of a group or table, each as its short name with its full dotted name."""
    field = FIELDS.get(name)
    prefix = f"{field.members if field and field.kind == 'table' and field.members else name}."
    return {full.removeprefix(prefix): full for full in FIELDS if full.startswith(prefix)}
