"""The `setup` fields. The first test's files and counts are those that Claude Code 2.1.358 listed in its own menus."""

import json

import pytest
from helpers import cli, eventually, needs_posix_files, render, use_templates, write

SERVER = {"command": "true", "env": {"TOKEN": "made-up-secret"}}


def counts(folder, **variables):
    payload = {"session_id": "s", "cwd": str(folder)}
    return json.loads(cli("inspect", "--json", stdin=payload, env=variables).stdout).get("setup", {})


def put(path, **settings):
    write(path, json.dumps(settings))


def servers(*names):
    return dict.fromkeys(names, SERVER)


def hooks(*commands):
    return [{"matcher": "Bash", "hooks": [{"type": "command", "command": command} for command in commands]}]


def test_the_counts_are_the_hosts_own(repo, home):
    loaded = [".claude/CLAUDE.md", "CLAUDE.md", "repo/CLAUDE.local.md", "repo/.claude/CLAUDE.md"]
    rules = [".claude/rules/u.md", "repo/.claude/rules/a/p.md"]
    ignored = [".claude/CLAUDE.local.md", "AGENTS.md", "sub/CLAUDE.md", ".claude/rules/x.txt", ".claude/rules/skip.md"]
    for name in (*loaded, *rules, *[f"repo/{name}" for name in ignored]):
        write(home / name, "Be brief.")
    write(repo.path / "CLAUDE.md", "")
    local = {"mcpServers": servers("local", "both"), "disabledMcpServers": ["off"]}
    put(home / ".claude.json", mcpServers=servers("user", "both", "off"), projects={repo.path.as_posix(): local})
    put(repo.path / ".mcp.json", mcpServers=servers("project", "rejected"))
    put(home / ".mcp.json", mcpServers=servers("above"))
    put(
        home / ".claude/settings.json",
        mcpServers=servers("misplaced"),
        hooks={"PreToolUse": hooks("a", "b"), "PostToolUse": hooks("a")},
        claudeMdExcludes=["**/skip.md"],
    )
    put(
        repo.path / ".claude/settings.local.json",
        enabledMcpjsonServers=["project", "above"],
        disabledMcpjsonServers=["rejected"],
        hooks={"PreToolUse": hooks("a", "c")},
    )
    assert counts(repo.path) == {"instructions": 4, "rules": 2, "mcp_servers": 5, "hooks": 5}


def test_agents_md_counts_only_where_the_project_has_no_claude_md(repo, home):
    write(home / ".claude/CLAUDE.md", "Mine")
    write(repo.path / "AGENTS.md", "Ours")
    assert counts(repo.path)["instructions"] == 2
    write(repo.path / "CLAUDE.md", "Ours")
    assert counts(repo.path)["instructions"] == 2


@pytest.mark.parametrize(("choice", "count"), [({}, 0), ({"enableAllProjectMcpServers": True}, 1)])
def test_a_projects_server_counts_once_it_is_approved(repo, choice, count):
    put(repo.path / ".mcp.json", mcpServers=servers("one", "two"))
    put(repo.path / ".claude/settings.local.json", **choice, disabledMcpjsonServers=["two"])
    assert counts(repo.path)["mcp_servers"] == count


def test_a_worktree_shares_its_repositorys_servers_and_has_its_own_instructions(repo, home):
    repo.commit("CLAUDE.md", "Ours")
    repo.git("worktree", "add", tree := repo.path / ".claude/worktrees/fix")
    put(home / ".claude.json", projects={repo.path.as_posix(): {"mcpServers": servers("local")}})
    assert counts(tree) == {"instructions": 1, "rules": 0, "mcp_servers": 1, "hooks": 0}


def test_a_moved_config_folder_and_a_session_in_the_home_folder(home):
    put(home / ".claude/settings.json", hooks={"Stop": hooks("a")})
    assert counts(home)["hooks"] == 1
    put(home / "work/.claude.json", mcpServers=servers("one"))
    write(home / "work/CLAUDE.md", "Work")
    (home / "empty").mkdir()
    found = counts(home / "empty", CLAUDE_CONFIG_DIR=str(home / "work"))
    assert found == {"instructions": 1, "rules": 0, "mcp_servers": 1, "hooks": 0}


def test_what_a_broken_file_would_decide_is_absent(repo):
    write(repo.path / ".mcp.json", '{"mcpServers": {')
    assert counts(repo.path) == {"instructions": 0, "rules": 0, "hooks": 0}


@needs_posix_files
def test_linked_rules_count_once_even_in_a_circle(repo, home):
    write(home / "shared/style.md", "Short lines")
    write(rules := repo.path / ".claude/rules/own.md", "Test")
    for name, target in {"a": home / "shared", "b": home / "shared", "c": rules.parent, "d": rules.parent}.items():
        (rules.parent / name).symlink_to(target)
    assert counts(repo.path)["rules"] == 2


def test_a_render_reuses_the_counts_and_keeps_nothing_else(repo, home):
    put(home / ".claude.json", mcpServers=servers("one"))
    use_templates("{{ setup.mcp_servers }}")
    eventually(lambda: render(repo.payload()) == "1")
    (home / ".claude.json").unlink()
    assert render(repo.payload(2)) == "1"
    assert not [path for path in home.rglob("*") if path.is_file() and b"made-up-secret" in path.read_bytes()]
