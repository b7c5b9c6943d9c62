"""`doctor`: print what is right and wrong with the set-up."""

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.host_changes import named_hosts
from statusline_theme.install.doctor.report import examine
from statusline_theme.system.environment import Environment

_MARKS = {"ok": ("  ok       ", "green"), "note": ("  note     ", "yellow"), "problem": ("  problem  ", "bold red")}


def command(host: options.HostNames = None) -> None:
    """Find out why the line is blank, slow or wrong. Exits 1 on a problem."""
    problems = 0
    for title, findings in examine(Environment(), named_hosts(host) or hosts.every()):
        say((title, "bold"))
        for finding in findings:
            problems += finding.level == "problem"
            say(_MARKS[finding.level], finding.text)
            if finding.fix:
                say((f"           {'fix: ' * (finding.level == 'problem')}{finding.fix}", "dim"))
    say(f"{problems} problem{'s' * (problems > 1)} found." if problems else "Everything looks right.")
    raise typer.Exit(bool(problems))
