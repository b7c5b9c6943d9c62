"""`update` brings a new version of an added theme, and keeps the user's changes to it."""

import tomllib

import pytest
from helpers import cli, config, needs_posix_files, row, user_theme, write
from helpers.sharing import contents, line, version

from statusline_theme import limits


@pytest.fixture
def answer(monkeypatch):
    """Gives `run` a terminal, at which a function answers each question."""

    def answer(respond):
        for module in ("console", "update"):
            monkeypatch.setattr(f"statusline_theme.cli.{module}.can_ask", lambda: True)
        monkeypatch.setattr("typer.confirm", lambda question, **_: respond(question))

    return answer


def test_a_file_is_updated_from_any_folder_and_the_members_change_is_kept(shared, themes, tmp_path):
    before = contents(themes)
    assert cli("update").stdout == "acme is up to date.\n"
    write(shared, version(2, new="added"))
    output = cli("update", "--yes", cwd=tmp_path).stdout
    assert "Before (my-acme, which you use):\n    v1 · mine\nAfter:\n    v2 · added · mine\n" in output
    assert "Changes: line.1.left, segment.team.text, segment.new.text\n" in output
    assert "keeps its own" not in output
    assert line() == "v2 · added · mine"
    cli("undo")
    assert contents(themes) == before


def test_an_address_is_updated_and_never_fetched_by_a_render(site):
    site.files["/acme.toml"] = version(1)
    cli("add", f"{site.address}/acme.toml", "--yes")
    cli("use", "acme")
    cli("segment", "add", "own", "--text", "mine")
    site.files["/acme.toml"] = version(2)
    assert line() == "v1 · mine"
    assert len(site.requests) == 1
    cli("update", "my-acme", "--yes")
    assert line() == "v2 · mine"


def test_nothing_is_written_without_consent(shared, themes, run, answer):
    before = contents(themes)
    write(shared, version(2))
    assert "v2 · mine" in cli("update", "--dry-run", "--yes").stdout
    unasked = cli("update", status=1)
    assert "v2 · mine" in unasked.stdout
    assert "pass --yes" in unasked.stderr
    answer(lambda _: False)
    run("update")
    assert contents(themes) == before
    answer(lambda question: question == "Update acme?")
    run("update")
    assert line() == "v2 · mine"


def test_what_is_newly_reached_is_listed_and_nothing_is_granted(shared, themes):
    cli("allow", "env", "GIVEN")
    write(shared, version(2, old="{{ env.OLD }}{{ model.name }}"))
    cli("update", "--yes")
    settings = (themes.parent / "config.toml").read_bytes()
    new = {"text": "{{ env.NEW }}{{ env.GIVEN }}", "link": "https://a.example/{{ model.name }}"}
    write(shared, version(3, old="{{ env.OLD }}{{ model.name }}", new=new) | {"needs": {"env": {"NEW": "Just so"}}})
    output = cli("update", "--yes").stdout
    assert "Newly reads: env.GIVEN, env.NEW\nNewly links to: a.example, with your data" in output
    assert "Your config already lets it: read the variable GIVEN\n" in output
    assert "    | Just so\n" in output
    assert "run\n  statusline-theme allow env NEW\n  statusline-theme allow links a.example\n\n" in output
    assert (themes.parent / "config.toml").read_bytes() == settings


def test_a_segment_that_only_the_member_shows_counts_too(shared):
    write(shared, row("team", team="v2", spare="spare"))
    cli("update", "--yes")
    cli("segment", "add", "spare")
    write(shared, row("team", team="v3", spare="{{ raw.email }}"))
    assert "Newly reads: raw.email\n" in cli("update", "--dry-run").stdout


def test_a_change_that_the_members_own_hides_is_named(shared):
    cli("segment", "set", "team", "text", "ours")
    write(shared, version(2))
    output = cli("update", "--yes").stdout
    assert "the same in the samples:\n    ours · mine\n" in output
    assert "my-acme keeps its own segment.team.text" in output


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[line.1", "~/repo/acme.toml:1:8: error: not valid TOML"),
        ("", "the file is empty"),
        ("# to do", "the line is blank"),
        ("schema = 99", "needs a newer statusline-theme"),
        ('extends = "absent"', "unknown theme 'absent'"),
        (b"# caf\xe9", "not UTF-8"),
        (row(team="{{ 'x' * 10000000 }}"), "the new version has errors"),
        (row(renamed="v2"), "would break your theme my-acme"),
        ("line.1.left = ['team']\nsegment.team.text = 'v2'\n#".ljust(limits.THEME_BYTES), "larger than 256 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_version_changes_nothing_and_the_others_go_ahead(shared, themes, text, cause):
    cli("segment", "set", "team", "priority", "90")
    cli("add", write("other.toml", version(1)), "--yes")
    before = (themes / "acme.toml").read_bytes()
    write(shared, text)
    write("other.toml", version(2))
    errors = cli("update", "--yes", status=1).stderr
    assert "acme stays as it is" in errors
    assert cause in errors
    assert (themes / "acme.toml").read_bytes() == before
    assert line("--theme", "other") == "v2"


def test_a_layer_that_a_profile_chooses_by_its_path_is_protected(shared, home):
    layer = write(home / "elsewhere/work.toml", 'extends = "acme"\nhide = ["team"]\nline.2.left = ["model"]')
    config({"profile": [{"when": "true", "theme": str(layer)}]})
    write(shared, row(renamed="v2"))
    assert "work.toml" in cli("update", "--yes", status=1).stderr


def test_a_layer_that_was_broken_already_holds_nothing_up(shared):
    user_theme("draft", 'extends = "acme"\nline.2.left = ["nonsense"]')
    write(shared, version(2))
    cli("update", "--yes")
    assert line() == "v2 · mine"


def test_added_themes_that_need_each_other_are_updated_together_or_not_at_all(run, answer):
    def publish(segment):
        write("parent.toml", row(**{segment: segment}))
        write("child.toml", {"extends": "parent", "line": {"1": {"left": [segment, segment]}}})

    publish("old")
    run("add", "parent.toml", "--yes")
    run("add", "child.toml", "--yes")
    publish("new")
    for declined in ("parent", "child"):
        answer(lambda question, declined=declined: declined not in question)
        run("update", status=1)
        assert line("--theme", "child") == "old · old"
    run("update", "--yes")
    assert line("--theme", "child") == "new · new"


@pytest.mark.parametrize("edit", ["{}# a note\n", "# a note\n{}"])
def test_a_copy_that_was_edited_by_hand_is_not_overwritten_in_silence(shared, themes, run, answer, edit):
    copy = themes / "acme.toml"
    edited = write(copy, edit.format(copy.read_text(encoding="utf-8"))).read_bytes()
    assert "up to date, and edited by hand" in run("update", "--yes")
    write(shared, version(2))
    assert "edited by hand" in run("update", "--yes", status=1)
    assert copy.read_bytes() == edited
    run("update", "--yes", "--force")
    assert line() == "v2 · mine"
    run("undo")
    assert copy.read_bytes() == edited
    answer(lambda question: "lose your edits" in question)
    run("update")
    assert line() == "v2 · mine"


@pytest.mark.parametrize("fault", [b"{{ nonsense", b"{{ 'x' * 10000000 }}"])
def test_an_update_mends_a_copy_that_is_broken(shared, themes, fault):
    write(themes / "acme.toml", (themes / "acme.toml").read_bytes().replace(b"v1", fault))
    write(shared, version(2))
    cli("update", "--yes", "--force")
    assert line() == "v2 · mine"


def test_an_edit_during_the_question_is_not_lost(shared, themes, run, answer):
    write(shared, version(2))
    answer(lambda _: write(themes / "acme.toml", version("mine")))
    assert "changed meanwhile" in run("update", status=1)
    assert line() == "vmine · mine"


def test_an_edit_that_the_team_has_taken_over_is_no_loss(shared, themes):
    write(themes / "acme.toml", (themes / "acme.toml").read_bytes().replace(b'"v1"', b'"v2"'))
    write(shared, version(2))
    cli("update", "--yes")
    assert cli("update").stdout == "acme is up to date.\n"


@needs_posix_files
def test_a_link_into_the_dotfiles_stays_a_link_and_a_read_only_copy_holds_no_other_up(shared, themes, home):
    kept = (themes / "acme.toml").rename(home / "in-dotfiles.toml")
    (themes / "acme.toml").symlink_to(kept)
    cli("add", shared, "--name", "locked", "--yes")
    (themes / "locked.toml").chmod(0o444)
    write(shared, version(2))
    assert "locked stays as it is" in cli("update", "--yes", status=1).stderr
    assert b"v2" in kept.read_bytes()
    assert (themes / "acme.toml").is_symlink()


def test_a_server_that_fails_holds_no_other_theme_up(shared, site):
    site.files["/gone.toml"] = version(1)
    cli("add", f"{site.address}/gone.toml", "--yes")
    site.files.clear()
    write(shared, version(2))
    assert "gone stays as it is: the server answered 404" in cli("update", "--yes", status=1).stderr
    assert line() == "v2 · mine"


@pytest.mark.parametrize(("name", "layer"), [("acme", "my-acme"), ("acme.v2", "my-acme-v2")])
def test_changes_to_an_added_theme_gather_in_one_short_theme(themes, name, layer):
    assert "replaces" not in cli("add", write(f"{name}.toml", version(1)), "--yes").stdout
    added = (themes / f"{name}.toml").read_bytes()
    cli("segment", "add", "model", "--theme", name)
    cli("segment", "add", "dir", "--theme", themes / f"{name}.toml")
    assert (themes / f"{name}.toml").read_bytes() == added
    assert tomllib.loads((themes / f"{layer}.toml").read_text(encoding="utf-8")) == {
        "extends": name,
        "description": f"My changes to {name}",
        "line": {"1": {"left": ["...", "model", "dir"]}},
    }
    assert f"your changes to it are in {layer}" in cli("use", name).stdout


@pytest.mark.parametrize(("name", "cause"), [("default", "a bundled theme"), ("acne", "did you mean 'acme'")])
def test_a_name_that_is_no_added_theme(shared, name, cause):
    assert cause in cli("update", name, status=1).stderr


def test_a_segment_that_the_team_takes_up_from_the_member_shows_once(shared, themes):
    cli("segment", "add", "clock")
    cli("segment", "set", "clock", "text", "noon")
    write(themes / "wide.toml", {"extends": "my-acme"})
    before = contents(themes)
    write(shared, {"line": {"1": {"left": ["clock", "team", "team"]}}, "segment": {"team": {"text": "v2"}}})
    shown = cli("update", "--dry-run").stdout
    assert "the new version shows clock itself, so the update takes that out of my-acme" in shown
    assert "wide" not in shown
    assert shown.partition("After:")[2].count("noon") == 1
    assert contents(themes) == before

    cli("update", "--yes")
    assert [word for word in line().split() if word.isalnum()] == ["noon", "v2", "v2", "mine"]
    cli("undo")
    assert contents(themes) == before


def test_the_members_segment_stays_if_the_teams_is_in_a_row_with_a_condition(shared, themes):
    cli("segment", "add", "clock")
    layer = (themes / "my-acme.toml").read_bytes()
    write(shared, {"line": {"1": {"left": ["model"]}, "2": {"left": ["clock"], "when": "width > 150"}}})
    cli("update", "--yes")
    assert (themes / "my-acme.toml").read_bytes() == layer


def test_the_members_segment_stays_if_the_version_that_has_it_is_refused(shared, themes):
    cli("segment", "add", "clock")
    layer = (themes / "my-acme.toml").read_bytes()
    write(themes / "wide.toml", {"extends": "my-acme", "line": {"2": {"left": ["team"]}}})
    write(shared, {"line": {"1": {"left": ["clock"]}}})
    other = write(shared.with_name("other.toml"), version(1))
    cli("add", other, "--yes")
    write(other, version(2))
    assert "Updated other" in cli("update", "--yes", status=1).stdout
    assert (themes / "my-acme.toml").read_bytes() == layer
