"""The `doctor` command, which prints what is right and wrong with the set-up."""

import typer

from statusline_theme import hosts
from statusline_theme.cli import options
from statusline_theme.cli.console import counted, say
from statusline_theme.cli.host_changes import named_hosts
from statusline_theme.hosts.base import Host
from statusline_theme.install import settings_files
from statusline_theme.install.doctor.report import examine
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment

_MARKS = {"ok": ("  ok       ", "green"), "note": ("  note     ", "yellow"), "problem": ("  problem  ", "bold red")}


def command(host: options.HostNames = None) -> None:
    """Find out why the line is blank, slow or wrong. Exits 1 on a problem."""
    environment = Environment()
    chosen = named_hosts(host) or hosts.every()
    problems = 0
    for title, findings in examine(environment, chosen):
        say((title, "bold"))
        for finding in findings:
            _show_finding(finding)
            if finding.level == "problem":
                problems += 1
    if problems:
        say(f"{counted(problems, 'problem')} found.")
    elif any(_is_installed(environment, each) for each in chosen):
        say("Everything looks right.")
    else:
        say("No problem was found, but no host shows this line yet: run `statusline-theme install`.")
    raise typer.Exit(bool(problems))


def _show_finding(finding: Finding) -> None:
    """Print one finding after the mark of its level, with any fix under it."""
    say(_MARKS[finding.level], finding.text)
    if finding.fix:
        label = "fix: " if finding.level == "problem" else ""
        say((f"           {label}{finding.fix}", "dim"))


def _is_installed(environment: Environment, host: Host) -> bool:
    """Whether any of the host's settings files holds our command."""
    paths = settings_files.installed_files(environment, host)
    return any(settings_files.holds_our_command(host, path) for path in paths)
