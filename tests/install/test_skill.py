"""The skill: what it teaches works, and `install` and `uninstall` look after it."""

import json
import re
import shlex

from helpers import ROOT, cli, config, install, needs, needs_sh, snapshot, user_theme, write

from statusline_theme import hosts
from statusline_theme.install import skill

SOURCE = ROOT / "plugin/skills/statusline-theme/SKILL.md"
BELOW = "skills/statusline-theme/SKILL.md"


def block(language, index=0):
    return re.findall(rf"(?s)```{language}\n(.*?)```", SOURCE.read_text(encoding="utf-8"))[index]


def test_its_commands_work_in_order():
    for line in block("sh").splitlines():
        cli(*shlex.split(line, comments=True)[1:])
    assert "error" not in cli("check").stdout


def test_its_theme_has_no_problem(home):
    write("~/.claude/settings.json", {})
    user_theme("example", block("toml"))
    config({"theme": "example"})
    assert json.loads(cli("check", "--json").stdout) == []


def test_its_commands_for_the_users_own_things_work_in_order():
    for line in block("text").splitlines():
        cli(*shlex.split(line, comments=True)[1:])
    assert "jira.example.com" in cli("allow").stdout


@needs_sh
@needs("jq")
def test_its_converted_theme_is_the_same_as_its_script(home):
    user_theme("converted", block("toml", 1))
    script = write(home / "line.sh", block("bash"))
    assert "the same in all" in cli("compare", script, "converted", "--commands").stdout


def test_the_marketplace_leads_to_it():
    (plugin,) = json.loads((ROOT / ".claude-plugin/marketplace.json").read_bytes())["plugins"]
    folder = ROOT / plugin["source"]
    assert json.loads((folder / ".claude-plugin/plugin.json").read_bytes())["name"] == plugin["name"]
    assert (folder / BELOW).read_text(encoding="utf-8").startswith(f"---\nname: {skill.NAME}\ndescription: ")


def test_install_writes_it_only_when_asked_and_uninstall_leaves_nothing(home):
    install()
    assert not (home / ".claude/skills").exists()
    assert BELOW in install("--skill", "--dry-run").stdout.replace("\\", "/")
    assert "pass --yes" in cli("install", "--host", "claude", "--skill", status=1).stderr
    assert not (home / ".claude/skills").exists()
    install("--skill", "--host", "copilot", env={"COPILOT_HOME": str(home / "work")})
    for folder in (".claude", "work"):
        assert (home / folder / BELOW).read_text(encoding="utf-8").startswith(SOURCE.read_text(encoding="utf-8"))
    cli("uninstall", "--yes")
    assert not (home / ".claude").exists() and not (home / "work").exists()


def test_one_that_the_user_has_edited_is_neither_replaced_nor_removed(home):
    install("--skill")
    path = home / ".claude" / BELOW
    write(path, path.read_text(encoding="utf-8").replace("Ask first", "Always ask first"))
    before = snapshot(path.parent)
    assert "has your edits" in install("--skill").stdout
    assert "has your edits" in cli("uninstall", "--yes").stdout
    assert snapshot(path.parent) == before


def test_an_older_copy_is_renewed_and_other_skills_stay(home, environment):
    ours = skill.skill_of(environment, hosts.named("claude"))
    ours.write("old\n" + skill._mark("old\n"))
    other = write("~/.claude/skills/other/SKILL.md", "theirs")
    install()
    assert "Ask first" in ours.present_text()
    cli("uninstall", "--yes")
    assert list((home / ".claude/skills").iterdir()) == [other.parent]


def test_it_names_the_command_where_that_is_not_on_path(environment):
    environment.variables["PATH"] = environment.home
    words = shlex.split(re.search("Run it as `(.*)`", skill.installed_text(environment))[1])
    assert cli("docs", command=words).stdout.startswith("# The manual")


def test_a_host_without_skills_is_refused():
    assert "only with claude, copilot" in install("--skill", host="cursor", status=1).stderr


def test_install_brings_the_other_profiles_along_unless_the_variable_names_one(home):
    work = {"CLAUDE_CONFIG_DIR": str(home / ".claude-work")}
    install(env=work)
    assert install("--skill").stdout.count("Installed in Claude Code (") == 2
    assert (home / ".claude-work" / BELOW).exists()
    assert install(env=work).stdout.count("Installed in") == 1
    cli("uninstall", "--yes", env=work)
    assert (home / ".claude" / BELOW).exists() and not (home / ".claude-work" / BELOW).exists()
