"""The skill's part in `install` and `uninstall`: say what will happen to it, and then do that."""

from collections.abc import Iterable

from statusline_theme.cli.console import say
from statusline_theme.hosts.base import Host
from statusline_theme.install import skill
from statusline_theme.install.change import Change
from statusline_theme.install.skill import Skill
from statusline_theme.system.environment import Environment


def plan_skills(changes: Iterable[Change], asked: bool) -> list[Skill]:
    """Those to write. One that we wrote earlier is brought up to date without being asked for."""
    planned = []
    for change in [change for change in changes if change.host.name in skill.HOSTS]:
        found = skill.skill_of(change.environment, change.host)
        if not asked and not found.is_ours():
            continue
        if found.is_the_users():
            say(("note: ", "yellow"), f"{found.path} is yours, or has your edits, so it stays; delete it to get ours")
        elif found.present_text() == skill.installed_text(change.environment):
            if asked:
                say((found.host.title, "bold"), f": the skill is already in {found.path}")
        else:
            say((found.host.title, "bold"), ": a skill for changing the line goes in ", (str(found.path), "green"))
            planned.append(found)
    return planned


def write_skill(environment: Environment, found: Skill) -> None:
    found.write(skill.installed_text(environment))
    say((f"{found.host.title} has the skill. ", "bold green"), 'Ask it to "make the context bar red above 70%".')


def plan_skill_removals(environment: Environment, chosen: Iterable[Host]) -> list[Skill]:
    planned = []
    for found in [found for host in chosen for found in skill.skills_to_uninstall(environment, host)]:
        if found.is_ours():
            say((found.host.title, "bold"), ": the skill will be deleted: ", (str(found.path), "red"))
            planned.append(found)
        else:
            say(("note: ", "yellow"), f"{found.path} is yours, or has your edits, so it stays")
    return planned


def remove_skill(found: Skill) -> None:
    found.remove()
    say((f"Removed the skill from {found.host.title}.", "bold green"))
