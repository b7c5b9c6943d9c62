"""The skill's part in `install` and `uninstall`: say what will happen to it, and then do that."""

from collections.abc import Iterable

from statusline_theme.cli.console import say, show_note
from statusline_theme.hosts.base import Host
from statusline_theme.install import skill
from statusline_theme.install.change import Change
from statusline_theme.install.skill import Skill
from statusline_theme.system.environment import Environment


def plan_skills(changes: Iterable[Change], asked: bool) -> list[Skill]:
    """Print and return the skill files to write. One that we wrote earlier is updated without being asked for."""
    planned = []
    for change in changes:
        if change.host.name not in skill.HOSTS:
            continue
        file = skill.skill_of(change.environment, change.host)
        if not asked and not file.is_ours():
            continue
        if file.is_the_users():
            show_note(f"{file.path} is yours, or has your edits, so it stays; delete it to get ours")
        elif file.present_text() != skill.installed_text(change.environment):
            say((file.host.title, "bold"), ": a skill for changing the line goes in ", (str(file.path), "green"))
            planned.append(file)
        elif asked:
            say((file.host.title, "bold"), f": the skill is already in {file.path}")
    return planned


def write_skill(environment: Environment, file: Skill) -> None:
    """Write a skill file, and say so."""
    file.write(skill.installed_text(environment))
    say((f"{file.host.title} has the skill. ", "bold green"), 'Ask it to "make the context bar red above 70%".')


def plan_skill_removals(environment: Environment, chosen: Iterable[Host]) -> list[Skill]:
    """Print and return the skill files to delete. One that the user has written or edited stays."""
    existing = [file for host in chosen for file in skill.skills_to_uninstall(environment, host)]
    planned = []
    for file in existing:
        if file.is_ours():
            say((file.host.title, "bold"), ": the skill will be deleted: ", (str(file.path), "red"))
            planned.append(file)
        else:
            show_note(f"{file.path} is yours, or has your edits, so it stays")
    return planned


def remove_skill(file: Skill) -> None:
    """Delete a skill file, and say so."""
    file.remove()
    say((f"Removed the skill from {file.host.title}.", "bold green"))
