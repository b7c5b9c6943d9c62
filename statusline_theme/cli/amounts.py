"""Costs in words, for `sessions` and `spending`."""

from statusline_theme.sources.sessions.ledger.file import UNITS, Amounts


def in_unit(amount: float, unit: str) -> str:
    if unit == "usd":
        return "<$0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"
    return f"{amount:,.2f} credits" if unit == "credits" else f"{round(amount, 2):g} request{'s' * (amount != 1)}"


def written(amounts: Amounts) -> str:
    """Each unit by itself, since they cannot be added."""
    return ", ".join(in_unit(amounts[unit], unit) for unit in UNITS if unit in amounts)
