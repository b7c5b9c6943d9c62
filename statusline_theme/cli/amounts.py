"""Formats costs for `sessions` and `spending`."""

from statusline_theme.sources.sessions.ledger.file import UNITS, Amounts


def format_amount(amount: float, unit: str) -> str:
    """Return a cost with its unit, such as "$1.50", "2.00 credits" or "3 requests"."""
    if unit == "usd":
        return "<$0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"
    if unit == "credits":
        return f"{amount:,.2f} credits"
    noun = "request" if amount == 1 else "requests"
    return f"{round(amount, 2):g} {noun}"


def format_amounts(amounts: Amounts) -> str:
    """Return costs in several units as a list with commas, since they cannot be added."""
    return ", ".join(format_amount(amounts[unit], unit) for unit in UNITS if unit in amounts)
