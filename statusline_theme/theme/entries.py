"""Reads and rearranges the entries of one side of a row: names, inline templates, groups, and "..."."""

from collections.abc import Collection

# A segment's name or an inline template, or a group of those.
SideEntry = str | list[str]
# This entry stands for all that the parent theme has on the same side.
PARENTS = "..."


def is_template(name: str) -> bool:
    """Whether an entry is an inline template, and not a segment's name."""
    return "{{" in name or "{%" in name


def members(entry: SideEntry) -> list[str]:
    """Return the members of a group, or any other entry as a list of one."""
    return [entry] if isinstance(entry, str) else entry


def names(entries: list[SideEntry]) -> list[str]:
    """Return every name in the entries, with the groups flattened."""
    return [name for entry in entries for name in members(entry)]


def position(entries: list[SideEntry], name: str) -> tuple[int, ...]:
    """Return the index of the entry with this name and, in a group, the member's. Empty if it is not there."""
    for index, entry in enumerate(entries):
        if name in members(entry):
            return (index,) if isinstance(entry, str) else (index, entry.index(name))
    return ()


def without(entries: list[SideEntry], unwanted: Collection[str]) -> list[SideEntry]:
    """Return the entries without the unwanted names, and without any group that is then empty."""
    result: list[SideEntry] = []
    for entry in entries:
        kept = [name for name in members(entry) if name not in unwanted]
        if kept:
            result.append(entry if isinstance(entry, str) else kept)
    return result


def placed(entries: list[SideEntry], name: str, other: str, after: bool, hidden: Collection[str]) -> list[SideEntry]:
    """Return the entries with `name` put just before or after `other`.

    The name joins the other's group only if it lands inside that group, or was in it before.
    """
    old_group = members(entries[position(entries, other)[0]])
    visible = [member for member in old_group if member not in hidden]
    edge = visible[-1] if after else visible[0]
    offset = 1 if after else 0
    entries = without(entries, [name])
    index, *index_in_group = position(entries, other)
    if index_in_group and (name in old_group or other != edge):
        group = members(entries[index])
        at = index_in_group[0] + offset
        entries[index] = [*group[:at], name, *group[at:]]
    else:
        entries.insert(index + offset, name)
    return entries


def resolved(own: list[SideEntry], parents: list[SideEntry]) -> list[SideEntry]:
    """Return a theme's own entries with the parent's in place of "...". Only the first "..." counts."""
    result: list[SideEntry] = []
    for entry in own:
        expanded: list[SideEntry] = []
        for name in members(entry):
            if name == PARENTS:
                expanded += parents
                parents = []
            else:
                expanded.append(name)
        if isinstance(entry, str):
            result += expanded
        else:
            result.append(names(expanded))
    return result


def with_parents_marker(wanted: list[SideEntry], own: list[SideEntry], parents: list[SideEntry]) -> list[SideEntry]:
    """Return `wanted` with "..." for the parent's entries, if `own` has one and those still stand together."""
    old_position = position(own, PARENTS)
    if not old_position:
        return wanted
    was_in_group = len(old_position) > 1
    nearest_first = sorted(range(len(wanted) + 1), key=lambda index: abs(index - old_position[0]))
    parents_names = names(parents)
    for index in nearest_first:
        if not was_in_group:
            if wanted[index : index + len(parents)] == parents:
                return [*wanted[:index], PARENTS, *wanted[index + len(parents) :]]
        elif index < len(wanted) and isinstance(wanted[index], list):
            group = members(wanted[index])
            for start in range(len(group) + 1):
                end = start + len(parents_names)
                if group[start:end] == parents_names:
                    return [*wanted[:index], [*group[:start], PARENTS, *group[end:]], *wanted[index + 1 :]]
    return wanted
