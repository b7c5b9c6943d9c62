"""How `add` remembers where a theme came from, and keeps the secrets of an address."""

import shutil
from base64 import b64encode

import pytest
from helpers import ROOT, cli, home_variables, render, row, sample, user_theme, write
from helpers.sharing import contents, line, version

from statusline_theme.customize.addresses import without_secrets

SECRET = "s3cr3tT0kenOfSixteen"


def holders_of(text, home):
    return [path.name for path, content in contents(home).items() if text.encode() in content]


def test_a_file_that_has_moved_is_added_again(shared, home):
    moved = shared.rename(home / "moved.toml")
    assert "add NEW_PLACE --name acme" in cli("update", status=1).stderr
    assert "It applies to my-acme too" in cli("add", moved, "--name", "acme", "--yes").stdout
    write(moved, version(2))
    cli("update", "--yes")
    assert line() == "v2 · mine"


def test_add_again_neither_replaces_unasked_nor_breaks_the_layer(shared):
    cli("segment", "set", "team", "priority", "90")
    write(shared, version(2))
    assert "statusline-theme update acme" in cli("add", shared, "--yes", status=1).stderr
    assert "replaces your earlier acme" in cli("add", shared, "--yes", "--force").stdout
    write(shared, row(renamed="v3"))
    assert "would break your theme my-acme" in cli("add", shared, "--yes", "--force", status=1).stderr
    assert line() == "v2 · mine"


def test_synced_dotfiles_update_from_the_other_home(shared, home, tmp_path):
    other = tmp_path / "other"
    shutil.copytree(home / ".config", other / ".config")
    copy = other / ".config/statusline-theme/themes/acme.toml"
    write(copy, b"\xef\xbb\xbf" + copy.read_bytes().replace(b"\n", b"\r\n"))
    write(other / "repo/acme.toml", version(2))
    cli("update", "--yes", env=home_variables(other))
    assert line(env=home_variables(other)) == "v2 · mine"


@pytest.mark.parametrize(
    ("login", "path"),
    [("", f"/acme.toml?token={SECRET}"), ("", f"/{SECRET}/acme.toml"), (f"me:{SECRET}@", "/acme.toml")],
)
def test_a_secret_in_an_address_stays_in_one_private_file(site, home, tmp_path, login, path):
    address = site.address.replace("//", f"//{login}") + path
    site.files[path] = version(1)
    said = cli("add", address, "--yes").stdout
    site.files[path] = version(2)
    said += cli("update", "--yes").stdout
    assert line("--theme", "acme") == "v2"
    assert site.requests[-1] == (path, f"Basic {b64encode(login[:-1].encode()).decode()}" if login else None)
    assert holders_of(SECRET, home) == ["addresses.json"]

    shutil.copytree(home / ".config", tmp_path / "other/.config")
    other = home_variables(tmp_path / "other")
    assert "lacks the secret parts" in cli("update", status=1, env=other).stderr
    cli("add", address, "--yes", env=other)
    assert "up to date" in cli("update", env=other).stdout

    cli("remove", "acme", "--yes")
    assert holders_of(SECRET, home) == []
    for faulty in (address.replace("https", "http"), address.replace("acme", "ac me")):
        said += cli("add", faulty, "--yes", status=1).stderr
    assert SECRET not in said


def test_undoing_add_forgets_the_secret(site, home):
    site.files[f"/acme.toml?token={SECRET}"] = version(1)
    cli("add", f"{site.address}/acme.toml?token={SECRET}", "--yes")
    cli("undo")
    assert holders_of(SECRET, home) == []


def test_a_redirect_does_not_get_the_login(site):
    site.files = {"/acme.toml": "/elsewhere", "/elsewhere": version(1)}
    cli("add", site.address.replace("//", f"//{SECRET}@") + "/acme.toml", "--yes")
    assert [bool(login) for _, login in site.requests] == [True, False]


@pytest.mark.parametrize(
    ("address", "stored"),
    [
        ("https://a.example/claude-statusline-themes-2/-/raw/main/a.toml?ref_type=heads", None),
        ("https://gist.github.com/o/0a1b2c3d4e5f0a1b2c3d4e5f/", None),
        (
            "https://a.example/a.toml?ref=main&private_token=x#part",
            "https://a.example/a.toml?ref=main&private_token=***",
        ),
        ("https://u:p@ss@a.example:8443/a.toml?c2VjcmV0==", "https://***@a.example:8443/a.toml?***"),
        ("https://a.example/s/123e4567-e89b-12d3-a456-426614174000/a.toml", "https://a.example/s/***/a.toml"),
    ],
)
def test_what_is_masked_in_an_address(address, stored):
    assert without_secrets(address) == (stored or address)


def test_a_theme_that_an_earlier_release_added_is_the_users_own_until_it_is_added_again(themes):
    exported = ROOT / "tests/fixtures/format-1/exported.toml"
    user_theme("exported", exported.read_bytes())
    drawn = render(sample("claude"), "--theme", "exported")
    assert "No theme of yours has a known origin" in cli("update").stdout
    assert "add PATH_OR_URL --name exported" in cli("update", "exported", status=1).stderr
    cli("segment", "add", "own", "--text", "mine", "--theme", "exported")
    assert [path.name for path in themes.iterdir()] == ["exported.toml"]
    assert "already exists" in cli("add", exported, "--yes", status=1).stderr
    cli("undo")
    assert "replaces" not in cli("add", exported, "--yes").stdout
    assert cli("update").stdout == "exported is up to date.\n"
    assert render(sample("claude"), "--theme", "exported") == drawn


def test_the_stored_origin_is_read(home):
    text = "line.1.left = ['model']\n"
    write(home / "acme.toml", text)
    digest = "7eed18aea79eb6524e195e8cdaaf9182182ca88eb47918abdca97f6beee91500"
    origin = f'{{"name": "acme", "source": "~/acme.toml", "sha256": "{digest}", "later": 1}}'
    user_theme("acme", f"# Added by statusline-theme, whose `update` replaces this file: {origin}\n{text}")
    assert cli("update").stdout == "acme is up to date.\n"


def test_the_origin_goes_with_the_theme_and_with_nothing_else(shared, themes, home):
    assert "repo" not in cli("export", "my-acme").stdout
    shutil.copy(themes / "acme.toml", themes / "copy.toml")
    assert "already" in cli("add", themes / "copy.toml", "--yes").stdout
    assert "no known origin" in cli("update", "copy", status=1).stderr
    passed_on = shutil.copy(themes / "acme.toml", home / "passed-on.toml")
    cli("add", passed_on, "--yes")
    assert b"repo" not in (themes / "passed-on.toml").read_bytes()
    cli("remove", "passed-on", "--yes")
    assert "passed-on" not in cli("update").stdout
    cli("undo")
    assert "passed-on is up to date" in cli("update").stdout
