"""Hides money: `hide = ["cost"]` hides every amount that a theme inherits, and not only the segment of that name."""

from statusline_theme.values import Value

COST_SEGMENT = "cost"

_GROUPS_OF_MONEY = ("cost", "today")
# The windows of `quota`, the sessions of `others` and subagents hold amounts beside other facts.
_GROUPS_WITH_AMOUNTS = ("quota", "others", "agents", "task")
_AMOUNTS = ("usd", "used_usd", "limit_usd", "credits", "premium_requests")


def without_money(fields: dict[str, Value]) -> dict[str, Value]:
    """Return the fields with every amount of dollars, credits and premium requests absent."""
    kept = {name: group for name, group in fields.items() if name not in _GROUPS_OF_MONEY}
    for name in _GROUPS_WITH_AMOUNTS:
        kept[name] = _without_amounts(fields.get(name))
    return kept


def _without_amounts(value: Value) -> Value:
    """Return a copy of the value without the keys that hold money, at any depth."""
    if isinstance(value, dict):
        return {key: _without_amounts(member) for key, member in value.items() if key not in _AMOUNTS}
    if isinstance(value, list):
        return [_without_amounts(item) for item in value]
    return value
