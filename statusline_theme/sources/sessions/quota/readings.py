"""A quota window's figures as one session was sent them, in a form that can be compared with another's."""

from statusline_theme.hosts.fields.tree import Tree

# A window's label, when it resets (0 if that is not sent), and its figures by name.
Reading = tuple[str, float, dict[str, float]]

_FIGURES = ("percent", "amount", "used_usd", "limit_usd")
# A reset time that is sent as a countdown wanders a little.
SAME_RESET_SECONDS = 120
_MOST_READINGS = 32


def readings_in(fields: Tree) -> list[Reading]:
    """Return a reading for each quota window among the fields."""
    readings = []
    for window in map(Tree, fields.items("quota.all")):
        figures = {name: figure for name in _FIGURES if (figure := window.number(name)) is not None}
        readings.append((window.text("label") or "", window.number("resets_at") or 0, figures))
    return readings


def same_window(readings: list[Reading], own: Reading) -> Reading | None:
    """Find the reading that has the label and the reset time of `own`."""
    for reading in readings:
        if reading[0] == own[0] and abs(reading[1] - own[1]) <= SAME_RESET_SECONDS:
            return reading
    return None


def are_among(some: list[Reading], others: list[Reading]) -> bool:
    """Whether `others` has each of these windows, with the same figures."""
    return all((other := same_window(others, reading)) and other[2] == reading[2] for reading in some)


def is_higher(reading: Reading, other: Reading) -> bool:
    """Whether more of the window is used in `reading` than in `other`."""
    return _usage(reading) > _usage(other)


def _usage(reading: Reading) -> tuple[float, float, float]:
    """Return a key that sorts readings by how much is used. The `amount` is what is left, so it counts downwards."""
    _, _, figures = reading
    return figures.get("percent", 0), figures.get("used_usd", 0), -figures.get("amount", 0)


def merged(known: list[Reading], sent: list[Reading], replied: bool, now: float) -> list[Reading]:
    """Return an account's readings, with those that were just sent wherever they are newer.

    A higher reading is newer. A lower one is newer only if the model has just `replied`, as after a plan is raised.
    """
    known = [reading for reading in known if reading[1] > now]
    for own in sent:
        other = same_window(known, own)
        if not other:
            known.append(own)
        elif other[2] != own[2] and (replied or is_higher(own, other)):
            known[known.index(other)] = own
    return known[-_MOST_READINGS:]


def are_newest(sent: list[Reading], known: list[Reading]) -> bool:
    """Whether no session has a later reading of any window."""
    latest = {reading[0]: reading for reading in sorted(known, key=lambda reading: reading[1])}
    return are_among([*latest.values()], sent)
