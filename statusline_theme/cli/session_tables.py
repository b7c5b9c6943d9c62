"""The tables that `sessions` prints: one of the sessions, and one of their accounts' quotas."""

from rich.console import RenderableType
from rich.table import Table

from statusline_theme import hosts
from statusline_theme.cli.amounts import format_amounts
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.styled_text import Part, styled_text
from statusline_theme.sources.sessions.ledger.file import UNITS
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.template.filters.numbers import format_duration, half_up

_STATE_STYLES = {"idle": "dim", "unknown": "dim", "error": "red"}
_LEAST_IMPORTANT_FIRST = ("Context", "Host", "Cost", "Model", "Branch")
_SHORTENED = ("Folder", "Name", "Branch", "Model")
_SHORT_NAME = 12
_WIDEST_COLUMN = 60
_GAP_CELLS = 2


def sessions_table(sessions: list[Tree], width: int) -> RenderableType:
    """Return a table of the sessions. It lacks the empty columns, and the least important ones that do not fit."""
    rows = [{title: styled_text(cell) for title, cell in _cells(session).items()} for session in sessions]
    labels = [session.text("label") for session in sessions]
    widths = {}
    for title in rows[0]:
        longest = max(row[title].cell_len for row in rows)
        # The process is shown only where nothing else tells two sessions apart.
        if longest and (title != "PID" or len(set(labels)) < len(labels)):
            widths[title] = min(max(longest, len(title)), _WIDEST_COLUMN)
    _fit_columns(widths, width)
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title, cells in widths.items():
        table.add_column(title, justify="right" if title in ("Context", "Cost") else "left", no_wrap=True, width=cells)
    for row in rows:
        table.add_row(*[row[title] for title in widths])
    return table


def _fit_columns(widths: dict[str, int], width: int) -> None:
    """Remove and narrow the columns, which are by their titles, until the table has at most this width."""

    def excess() -> int:
        """Return how many cells too wide the table is."""
        return sum(widths.values()) + _GAP_CELLS * (len(widths) - 1) - width

    for title in _LEAST_IMPORTANT_FIRST:
        # Long names give way before any whole column does.
        long_names = [name for name in _SHORTENED if widths.get(name, 0) > _SHORT_NAME]
        if excess() > sum(widths[name] - _SHORT_NAME for name in long_names):
            widths.pop(title, None)
    for _ in range(excess()):
        widest = max([title for title in widths if title in _SHORTENED] or widths, key=lambda title: widths[title])
        widths[widest] = max(widths[widest] - 1, 1)


def _cells(session: Tree) -> dict[str, Part]:
    """Return a session's row of the table, by the title of each column."""
    percent = session.number("percent")
    return {
        "Host": host_title(session),
        "Folder": (session.text("dir") or "", "bold"),
        "Name": session.text("name") or "",
        "Branch": session.text("branch") or "",
        "Model": session.text("model") or "",
        "Pane": session.text("pane") or "",
        "PID": str(session.count("pid") or ""),
        "State": _state_cell(session),
        "Context": "" if percent is None else f"{half_up(percent)}%",
        "Cost": _cost_cell(session),
    }


def host_title(session: Tree) -> str:
    """Return the title of a session's host, with its config folder if that is not the usual one."""
    host = hosts.named(session.text("host") or "").title
    profile = session.text("profile")
    return f"{host} ({profile})" if profile else host


def _state_cell(session: Tree) -> Part:
    """Return the text and style for a session's state, with how long it has waited if it needs the user."""
    if session.flag("needs_approval"):
        need = "waiting for an answer" if session.text("waiting_for") == "answer" else "needs approval"
        waited = format_duration(session.number("waited") or 0)
        return f"{need}, {waited}", "bold yellow"
    state = session.text("state") or "unknown"
    return state.replace("_", " "), _STATE_STYLES.get(state, "green")


def _cost_cell(session: Tree) -> str:
    """Return a session's cost in each unit that is known. A cost of zero is shown only in dollars."""
    amounts = {}
    for unit in UNITS:
        amount = session.number(unit)
        if amount is not None and (amount or unit == "usd"):
            amounts[unit] = amount
    return format_amounts(amounts)


def quota_table(accounts: list[tuple[Record, list[Tree]]]) -> RenderableType:
    """Return a row for each quota window, with the name of its account on the first."""
    table = Table(box=None, pad_edge=False, show_header=False)
    for justify in ("left", "left", "right", "left"):
        table.add_column(justify=justify)
    for record, windows in accounts:
        account = host_title(Tree(record["shown"]))
        for window in windows:
            table.add_row(*map(styled_text, [account, *_window_cells(window)]))
            account = ""
    return table


def _window_cells(window: Tree) -> list[Part]:
    """Return a quota window's label, how much of it is used, and when it will run out and reset."""
    percent = window.number("percent")
    used = f"{window.number('amount') or 0:g} left" if percent is None else f"{half_up(percent)}% used"
    times: list[Part] = []
    if (runs_out_in := window.number("runs_out_in")) is not None:
        times += [(f"out in ~{format_duration(runs_out_in)}", "yellow"), ", "]
    if (resets_in := window.number("resets_in")) is not None:
        times.append((f"resets in {format_duration(resets_in)}", "dim"))
    return [window.text("label") or "", (used, "bold"), styled_text(*times)]
