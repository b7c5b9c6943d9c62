"""When a quota window will be used up, if its use goes on at the average rate since it began."""

from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.values import Value

# Earlier in a window, or nearer to an even pace, a single prompt would make the forecast come and go.
_LEAST_PERCENT_ELAPSED = 5
_LEAST_PACE = 5


def add_forecasts(fields: Fields) -> Value:
    """Give `runs_out_in` to each window that will be used up early. Return the first to be, of those that stop work.

    The further windows in `quota.all` are those of other models.
    """
    own_windows = [fields.get(f"quota.{name}") for name in ("five_hour", "week", "spend")]
    for window in map(Tree, [*own_windows, *fields.items("quota.all")]):
        if (seconds := _seconds_left(window)) is not None:
            window.data["runs_out_in"] = seconds
    running_out = [window for window in own_windows if Tree(window).has("runs_out_in")]
    return min(running_out, key=lambda window: Tree(window).number("runs_out_in") or 0, default=None)


def _seconds_left(window: Tree) -> float | None:
    """Return the time until the window is used up, or None unless it is well ahead of an even pace."""
    if (window.number("pace") or 0) < _LEAST_PACE or (window.number("elapsed_percent") or 0) < _LEAST_PERCENT_ELAPSED:
        return None
    percent = window.number("percent")
    elapsed = window.number("elapsed")
    if not percent or not elapsed or percent >= 100:
        return None
    return elapsed * (100 - percent) / percent
