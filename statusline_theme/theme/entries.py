"""The entries of one side of a row: names, inline templates, groups, and "..." for the parent's."""

from collections.abc import Collection

Entry = str | list[str]
PARENTS = "..."


def is_template(name: str) -> bool:
    return "{{" in name or "{%" in name


def members(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else entry


def names(entries: list[Entry]) -> list[str]:
    return [name for entry in entries for name in members(entry)]


def position(entries: list[Entry], name: str) -> tuple[int, ...]:
    """The entry's index and, in a group, the member's. Empty if it is not there."""
    for index, entry in enumerate(entries):
        if name in members(entry):
            return (index,) if isinstance(entry, str) else (index, entry.index(name))
    return ()


def without(entries: list[Entry], unwanted: Collection[str]) -> list[Entry]:
    kept = [(entry, [name for name in members(entry) if name not in unwanted]) for entry in entries]
    return [entry if isinstance(entry, str) else rest for entry, rest in kept if rest]


def placed(entries: list[Entry], name: str, other: str, after: bool, hidden: Collection[str]) -> list[Entry]:
    """With `name` next to `other`. It is in the other's group only if it lands inside it, or was in it before."""
    group = members(entries[position(entries, other)[0]])
    at_edge = [member for member in group if member not in hidden][-1 if after else 0] == other
    entries = without(entries, [name])
    index, *inner = position(entries, other)
    if inner and (name in group or not at_edge):
        group, at = members(entries[index]), inner[0] + after
        entries[index] = [*group[:at], name, *group[at:]]
    else:
        entries.insert(index + after, name)
    return entries


def resolved(own: list[Entry], parents: list[Entry]) -> list[Entry]:
    """Only the first "..." counts."""
    result: list[Entry] = []
    for entry in own:
        found: list[Entry] = []
        for name in members(entry):
            found += parents if name == PARENTS else [name]
            parents = [] if name == PARENTS else parents
        result += found if isinstance(entry, str) else [names(found)]
    return result


def shortened(wanted: list[Entry], own: list[Entry], parents: list[Entry]) -> list[Entry]:
    """`wanted` with "..." for the parent's entries, if `own` has one and they still stand together."""
    if not (before := position(own, PARENTS)):
        return wanted
    options: list[list[Entry]] = []
    for index in sorted(range(len(wanted) + 1), key=lambda index: abs(index - before[0])):
        if len(before) == 1:
            options.append([*wanted[:index], PARENTS, *wanted[index + len(parents) :]])
        elif index < len(wanted) and isinstance(group := wanted[index], list):
            groups = [[*group[:at], PARENTS, *group[at + len(names(parents)) :]] for at in range(len(group) + 1)]
            options += [[*wanted[:index], option, *wanted[index + 1 :]] for option in groups]
    return next((option for option in options if resolved(option, parents) == wanted), wanted)
