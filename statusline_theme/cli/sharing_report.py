"""Shows someone else's theme before it is saved: its line, and what it reads, links to and needs granted."""

from statusline_theme.cli import options
from statusline_theme.cli.console import console, say, terminal_width
from statusline_theme.preview.access import Access
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compiled

INDENT = "  "
SCENARIOS = ("busy", "nearly-full")
_QUOTE_MARGIN = "    | "


def sample_rows(environment: Environment, compiled: Compiled, scenario: str, indent: str = INDENT) -> list[str]:
    """Return a theme's rows in a sample session, fitted to the terminal after this indent."""
    choices = options.choices_of()
    choices["links"] = False  # Nothing of a theme that is not yet accepted can be clicked.
    request = scenario_named(scenario).request(compiled.theme, terminal_width(indent), choices)
    return rows_as_shown(render_and_draw(request, environment))


def show_access(access: Access, is_new: bool = False) -> None:
    """Print what a theme reads, links to and needs granted or, with `is_new`, what an update adds to that."""
    lists = {"reads": access.fields, "links to": access.links}
    for label, items in lists.items():
        say((f"Newly {label}: " if is_new else f"{label.capitalize()}: ", "cyan"), ", ".join(sorted(items)) or "none")
    given = [grant.meaning for grant in access.grants if grant not in access.missing]
    if given:
        say(("Your config already lets it: ", "cyan"), ", ".join(given))
    _show_reasons(access)
    missing = [grant for grant in access.grants if grant in access.missing]
    label = "New grants it would need: " if is_new else "Grants it would need: "
    say((label, "cyan"), "if you trust it, run" if missing else "none")
    for grant in missing:
        say(INDENT, grant.allow_command)


def _show_reasons(access: Access) -> None:
    """Print the author's reason for each grant, apart from the commands and so that it cannot pass for one."""
    reasons = {grant: reason for grant, reason in access.grants.items() if reason.strip()}
    if reasons:
        say(("Its author's reasons, which nothing has checked:", "cyan"))
    for grant, reason in reasons.items():
        say(INDENT, f"to {grant.meaning}")
        # A row that the terminal wrapped would have no margin.
        for row in styled_text(" ".join(reason.split())).wrap(console(), terminal_width(_QUOTE_MARGIN)):
            say((_QUOTE_MARGIN, "dim"), (row.plain.rstrip(), "italic"))
