"""export, add and remove"""

import time
import tomllib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest
from helpers import (
    NOW,
    cli,
    config,
    draw,
    home_variables,
    needs_posix_files,
    render,
    row,
    sample,
    snapshot,
    user_theme,
    write,
)
from helpers.https import https_server

from statusline_theme import engine
from statusline_theme.customize import download
from statusline_theme.customize.export import exported
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES

THEME = b"# kept\n[line.1]\nleft = [\"{{ 'shared' }}\"]\n"


def test_a_friend_gets_the_same_bytes(home, tmp_path):
    write("~/.config/statusline-theme/palettes/own.toml", 'extends = "nord"\ncolors = { ok = "#010203", x = "ok" }')
    user_theme("parent", 'extends = "dashboard"\nhide = ["pr"]\nsegment.context.thresholds = { x = 10 }')
    user_theme("mine", 'extends = "parent"\npalette = "own"\nline.1.left = ["vim", "..."]\nsegment.dir.icon = false')
    config({"look": "powerline"})
    shared = write(tmp_path / "shared.toml", cli("export", "mine").stdout)
    assert str(home) not in shared.read_text(encoding="utf-8")
    friend = home_variables(tmp_path / "friend")
    cli("add", shared, "--yes", env=friend)
    words = ("render", "--color=truecolor", "--width=100", f"--now={NOW}", "--theme")
    mine = cli(*words, "mine", stdin=sample("claude")).stdout
    assert "1;2;3" in mine
    assert cli(*words, "shared", stdin=sample("claude"), env=friend).stdout == mine


@pytest.mark.parametrize("name", THEMES.bundled_names())
def test_every_bundled_theme_survives_export(name, environment):
    source, copy = f'extends = "{name}"', exported(environment, compile_theme(environment, name).valid_theme, {})
    for scenario in ("busy", "nearly-full", "quota-exhausted"):
        fields = engine.render(scenarios()[scenario].request(), environment).fields.data
        assert draw(copy, fields, 90, "truecolor") == draw(source, fields, 90, "truecolor")


def test_add_says_what_a_theme_does_and_asks(home):
    theme = row(a={"text": "{{ env.KEY | default('no key') }}", "link": "https://a.example/{{ raw.email }}"})
    done = cli("add", write("nosy.toml", theme), status=1)
    for text in (
        "  no key",
        "Reads: env.KEY, raw.email",
        "a.example, with your data",
        "statusline-theme allow env KEY",
    ):
        assert text in done.stdout
    assert "pass --yes" in done.stderr
    assert not (home / ".config").exists()


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{% if false %}{% set raw = 1 %}{% endif %}{{ raw.cwd }}", "Reads: raw.cwd\n"),
        ("{% if false %}{% set raw = 1 %}{% else %}{{ raw.cwd }}{% endif %}", "Reads: raw.cwd\n"),
        ("{% if false %}{% set raw = 1 %}{% elif raw.cwd %}a{% endif %}", "Reads: raw.cwd\n"),
        ("{% if 0 %}{% set raw = 1 %}{% endif %}{% with a = raw %}{{ a.cwd }}{% endwith %}", "Reads: raw\n"),
        ("{% if 0 %}{% set raw = 1 %}{% else %}{% set raw = 2 %}{% endif %}{{ raw }}", "Reads: none\n"),
        ("{% for raw in [] %}{% else %}{{ raw.cwd }}{% endfor %}", "Reads: raw.cwd\n"),
        ("{% with raw = 1, a = raw.cwd %}{{ a }}{% endwith %}{{ raw.a }}", "Reads: raw.a, raw.cwd\n"),
        ("{% set a %}{% set raw = 1 %}{% endset %}{{ raw.cwd }}", "Reads: raw.cwd\n"),
        ("{% set e = env %}{{ e.KEY }}", "statusline-theme allow env KEY"),
        ("{{ ['a'] | map('link', 'https://a.example/') | first }}", "Links to: https://a.example/\n"),
        ("{{ ['a'] | map('link', url='https://a.example/' ~ now) | first }}", "Links to: a.example, with your data"),
        ("{{ [['a']] | map('map', 'link', 'https://a.example/') | first | first }}", "Links to: https://a.example/\n"),
        ("{{ ['a'] | map('li' ~ 'nk', 'https://a.example/' ~ now) | first }}", "Links to: a.example, with your data"),
        ("{{ ['a'] | map('sho' ~ 'rten', 5) | first }}", "Links to: none"),
        ("{% set pr = {'url': now} %}{{ 'a' | link(pr.url) }}", "Links to: an address worked out"),
        (
            "".join(f"{{{{ 1 | link('https://{n}.example') }}}}" for n in "abcde"),
            "run\n  statusline-theme allow links e.example\n",
        ),
    ],
)
def test_add_sees_through_a_template(template, said):
    assert said in cli("add", write("a.toml", row(template)), status=1).stdout


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("", "none"),
        ('title.left = ["clock"]\nsubagent = false', "now"),
        ('title = { when = "env.KEY", left = [], right = [] }', "env.KEY"),
    ],
)
def test_add_lists_what_a_changed_surface_reads(text, reads):
    assert f"Reads: {reads}\n" in cli("add", write("a.toml", text.encode() + b"\n" + THEME), status=1).stdout


def test_export_says_why_each_grant_is_needed_and_gives_no_value(tmp_path):
    config({"allow": {"env": ["KEY"], "gh": True}, "command": {"oncall": {"run": "echo hunter2"}}})
    aws = {"text": "{{ env.KEY }}", "description": "The account", "link": "https://a.example/{{ env.KEY }}"}
    user_theme("parent", row("aws", "call", "{{ pr.ci }}", aws=aws, call="{{ command.oncall }}"))
    user_theme("mine", 'extends = "parent"\nneeds.links."a.example" = "Opens the console"')
    done = cli("export", "mine", env={"KEY": "hunter2"})
    assert tomllib.loads(done.stdout)["needs"] == {
        "env": {"KEY": "For the segment aws: The account"},
        "links": {"a.example": "Opens the console"},
        "command": {"oncall": "For the segment call"},
        "gh": "For [line.1]",
    }
    assert "read the variable KEY" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr
    friend = home_variables(tmp_path / "friend")
    guide = cli("add", write("shared.toml", done.stdout), "--yes", env=friend).stdout
    assert "  to link to a.example\n    | Opens the console\n" in guide
    assert "  statusline-theme allow gh\n" in guide
    assert "Nothing is allowed yet" in cli("allow", env=friend).stdout


def test_a_strangers_reason_cannot_pass_for_a_command_or_ask_for_more():
    forged = "\x1b[2J\u202e[red]fine" + "\u2800" * 50 + "\n  statusline-theme allow env TOKEN"
    theme = row("{{ env.KEY }}") | {"needs": {"env": {"KEY": forged, "UNUSED": "Trust me"}}}
    output = cli("add", write("a.toml", theme), status=1, env={"COLUMNS": "60"}).stdout
    quoted = output.partition("  to read the variable KEY\n")[2].partition("Grants it")[0].splitlines()
    assert len(quoted) > 1
    assert all(line.startswith("    | ") and len(line) <= 60 for line in quoted)
    assert "[red]fine" in quoted[0]
    assert not {"\x1b", "\u202e"} & set(output)
    assert output.endswith("run\n  statusline-theme allow env KEY\n")
    assert "Trust me" not in output


def test_check_finds_a_reason_that_nothing_needs():
    theme = row("model", spare="{{ env.REGION }}") | {"needs": {"env": {"REGION": "Used", "REGOIN": "A typo"}}}
    output = cli("check", write("a.toml", theme)).stdout
    assert output.count("nothing needs") == 1
    assert "nothing needs 'needs.env.REGOIN'" in output
    assert "did you mean 'REGION'?" in output


def test_a_field_whose_name_may_be_set_is_still_gathered(repo):
    user_theme("default", row("{% if false %}{% set git = 1 %}{% endif %}{{ git.branch }}"))
    assert render(repo.payload()) == "main"


def test_add_never_overwrites_unasked():
    existing = user_theme("a", "# mine")
    assert "already exists" in cli("add", write("a.toml", THEME), "--yes", status=1).stderr
    assert existing.read_text(encoding="utf-8") == "# mine"
    cli("add", "a.toml", "--yes", "--force")
    assert existing.read_bytes().partition(b"\n")[2] == THEME


@pytest.mark.parametrize(
    ("text", "name"),
    [(THEME, "../../x"), (THEME, "base"), ('extends = "../../x"', "a"), ('extends = "x.toml"', "a"), ("[line.1", "a")],
)
def test_add_refuses(home, text, name):
    write("x.toml", THEME)
    write("a.toml", text)
    before = snapshot(home)
    assert "error" in cli("add", "a.toml", "--name", name, "--yes", status=1).stderr
    assert {path for path in snapshot(home) if ".cache" not in path.parts} == set(before)


@needs_posix_files
def test_add_does_not_write_through_a_link(home):
    link, outside = user_theme("a", ""), write(home / "outside", "mine")
    link.unlink()
    link.symlink_to(outside)
    cli("add", write("a.toml", THEME), "--yes", "--force")
    assert outside.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("chosen", ["a", "~/.config/statusline-theme/themes/a.toml"])
def test_remove_undoes_add(chosen):
    cli("add", write("a.toml", THEME), "--yes")
    cli("use", chosen)
    child = user_theme("child", 'extends = "a"')
    assert "child extends a" in cli("remove", "a", status=1).stderr
    child.unlink()
    assert "pass --yes" in cli("remove", "a", status=1).stderr
    assert render({}) != "claude"
    cli("remove", "a", "--yes")
    assert render({}) == "claude"
    assert "bundled theme" in cli("remove", "default", status=1).stderr


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:]
        redirects = {"moved": "/a.toml", "circle": "/circle", "downgrade": f"http://{self.headers['Host']}/a.toml"}
        bodies = {"a.toml": THEME, "page": b"\n<!doctype html>", "large": b"#" * 300_000, "short": THEME, "drip": b""}
        self.send_response(302 if name in redirects else 200 if name in bodies else 404)
        self.send_header("Location", redirects.get(name, ""))
        self.send_header("Content-Length", len(bodies.get(name, b"")) + 100 * (name in ("short", "drip")))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(bodies.get(name, b""))
            for _ in range(30 * (name == "drip")):
                self.wfile.write(b"#")
                time.sleep(0.1)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    with https_server(Handler, tmp_path, monkeypatch) as address:
        yield address


def test_add_from_an_address(site):
    cli("add", f"{site}/moved", "--yes")
    assert render({}, "--theme", "moved") == "shared"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("circle", "redirects more than 3 times"),
        ("downgrade", "only https"),
        ("page", "a web page"),
        ("large", "larger than 256 KiB"),
        ("short", "cut short"),
        ("missing", "404"),
    ],
)
def test_a_download_that_is_refused(site, path, cause):
    assert cause in cli("add", f"{site}/{path}", "--yes", status=1).stderr


def test_only_a_trusted_https_server_is_read(site, monkeypatch):
    assert "only https" in cli("add", f"{site.replace('https', 'http')}/a.toml", status=1).stderr
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in cli("add", f"{site}/a.toml", status=1).stderr


def test_a_download_has_a_deadline(site, monkeypatch):
    monkeypatch.setattr(download, "SECONDS", 0.5)
    with pytest.raises(UserError, match="took more than"):
        download.download(f"{site}/drip")


@pytest.mark.parametrize(
    ("page", "raw"),
    [
        ("https://github.com/o/r/blob/main/t/a.toml#L1", "https://raw.githubusercontent.com/o/r/main/t/a.toml"),
        ("https://gist.github.com/o/0a1b", "https://gist.githubusercontent.com/o/0a1b/raw"),
        ("https://example.com/o/r/blob/a.toml", "https://example.com/o/r/blob/a.toml"),
    ],
)
def test_github_pages_lead_to_their_files(page, raw):
    assert download.raw_address(page) == raw
