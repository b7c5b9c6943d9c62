"""`doctor`: print what is right and wrong with the set-up."""

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import say
from statusline_theme.cli.host_changes import named_hosts
from statusline_theme.install.doctor.report import examine
from statusline_theme.install.profiles import installed_profiles, names_us
from statusline_theme.system.environment import Environment

_MARKS = {"ok": ("  ok       ", "green"), "note": ("  note     ", "yellow"), "problem": ("  problem  ", "bold red")}


def command(host: options.HostNames = None) -> None:
    """Find out why the line is blank, slow or wrong. Exits 1 on a problem."""
    problems, environment, chosen = 0, Environment(), named_hosts(host) or hosts.every()
    for title, findings in examine(environment, chosen):
        say((title, "bold"))
        for finding in findings:
            problems += finding.level == "problem"
            say(_MARKS[finding.level], finding.text)
            if finding.fix:
                say((f"           {'fix: ' * (finding.level == 'problem')}{finding.fix}", "dim"))
    if problems:
        say(f"{problems} problem{'s' * (problems > 1)} found.")
    elif any(names_us(path) for each in chosen for path in installed_profiles(environment, each)):
        say("Everything looks right.")
    else:
        say("No problem was found, but no host shows this line yet: run `statusline-theme install`.")
    raise typer.Exit(bool(problems))
