"""The warm path: what it imports, and that no state of its caches changes the line."""

import json
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import NOW, ROOT, RULER, cli, config, eventually, installed_command, render, row, sample, user_theme, write

from statusline_theme import hosts
from statusline_theme.compiler.library import THEMES
from statusline_theme.compiler.theme import compile_theme
from statusline_theme.fields.payload import Payload
from statusline_theme.install.launcher import words_of
from statusline_theme.pipeline import command
from statusline_theme.pipeline.last_line import reused_or_drawn
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.spans import text_of
from statusline_theme.system import store

RULED_OUT = {"jinja2", "rich", "wcwidth", "tomllib", "re", "json", "typing", "dataclasses", "enum", "pathlib"}
RULED_OUT |= {"subprocess", "typer", "click", "os", "site", "collections", "functools"}
PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目👩🏽‍💻"}
LINE = "Opus · 项目👩🏽‍💻"


def installed(host="claude"):
    cli("install", "--host", host, "--yes")
    return words_of(installed_command(host))


def run(words, payload=PAYLOAD):
    return cli("--color=none", command=words, stdin=payload).stdout.removesuffix("\n")


def imports_of(words, payload):
    cli(command=words, stdin=payload, env={"COLUMNS": "80"})
    # At another width, so that the line has to be drawn.
    done = cli(command=[words[0], "-X", "importtime", *words[1:], "--width=70"], stdin=payload, env={"COLUMNS": "80"})
    assert done.stdout.strip()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


@pytest.mark.parametrize("host", hosts.names())
def test_a_warm_render_imports_nothing_slow(host, repo):
    config({"theme": "cockpit", "palette": "nord", "look": "powerline"})
    folder = repo.path / "项目👩🏽‍💻"
    folder.mkdir()
    words = installed(host)
    assert imports_of(words, sample(host, workspace={"current_dir": str(folder)}, cwd=str(folder))) & RULED_OUT == set()


def test_a_cold_render_does_import_them():
    words = [*installed(), "--theme", "minimal"]
    assert "jinja2" in cli(command=[words[0], "-X", "importtime", *words[1:]], stdin=PAYLOAD).stderr


def test_the_cache_follows_every_file_that_a_theme_came_from():
    user_theme("child", 'extends = "minimal"')
    config({"theme": "child"})
    assert render(PAYLOAD).startswith("Opus")
    for text in ("one", "two"):
        shadow = user_theme("minimal", row(a=text))
        os.utime(shadow, (1, 1))
        assert render(PAYLOAD) == text
    shadow.unlink()
    assert render(PAYLOAD).startswith("Opus")


def test_a_line_is_drawn_again_only_if_what_it_shows_has_changed():
    user_theme("default", row("{{ session.duration | duration }}", "{{ raw.a }}", "{{ 0 | clock }}"))
    words, drawings = installed(), []
    for seconds, a, zone, line in (
        (59, 1, "UTC0", "59s · 1 · 00:00"),
        (60, 1, "UTC0", "1m · 1 · 00:00"),
        (119, 1, "UTC0", "1m · 1 · 00:00"),
        (120, 1, "UTC0", "2m · 1 · 00:00"),
        (120, True, "UTC0", "2m · True · 00:00"),
        (120, True, "EET-2", "2m · True · 02:00"),
    ):
        payload = {"cost": {"total_duration_ms": seconds * 1000}, "a": a}
        assert cli("--color=none", command=words, stdin=payload, env={"TZ": zone}).stdout == f"{line}\n"
        drawings.append(next(Path.home().glob(".cache/*/line-*")).stat().st_mtime_ns)
    assert drawings[1] == drawings[2] != drawings[3]


@pytest.mark.parametrize("name", THEMES.bundled_names())
def test_a_reused_line_is_the_one_that_would_be_drawn(name):
    theme = compile_theme(name).data | {"id": 1}
    for scenario in scenarios().values():
        for seconds in range(0, 300, 25):
            payload = Payload(scenario.fields["raw"])
            fields = scenario.fields | scenario.host.fields(payload, NOW + seconds, "/")
            drawn = list(map(text_of, Canvas(theme, fields, RULER).draw(200)))
            assert reused_or_drawn((), theme, fields, None, drawn.copy) == drawn


def test_the_cache_follows_a_shadowed_palette():
    config({"palette": "nord", "color": "truecolor"})
    assert "1;2;3" not in cli("render", stdin=PAYLOAD).stdout
    write("~/.config/statusline-theme/palettes/nord.toml", 'colors.accent = "#010203"')
    assert "1;2;3" in cli("render", stdin=PAYLOAD).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        (
            "statusline_theme/fields/models.py",
            '{"name": head or label}',
            '{"name": "New"}',
            LINE.replace("Opus", "New"),
        ),
        ("statusline_theme/compiler/theme.py", 'icons["separator"]', '"/"', LINE.replace(" · ", "/")),
        ("statusline_theme/render/looks.py", 'run.theme["separator"]', '"-"', LINE.replace(" · ", "-")),
        ("themes/glyphs/unicode.toml", '" · "', '"+"', LINE.replace(" · ", "+")),
    ],
)
def test_an_upgrade_takes_effect_without_another_install(tmp_path, file, old, new, line):
    for folder in ("statusline_theme", "themes"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)
    cli("install", "--host", "claude", "--yes", cwd=tmp_path / "copy")
    words = words_of(installed_command())
    assert run(words) == LINE
    changed = tmp_path / "copy" / file
    write(changed, changed.read_text().replace(old, new))
    assert run(words) == line
    eventually(lambda: not imports_of(words, PAYLOAD) & RULED_OUT)
    assert run(words) == line


def test_the_command_finds_a_package_that_has_moved(tmp_path):
    for folder in ("statusline_theme", "themes"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)
    cli("install", "--host", "claude", "--yes", cwd=tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy")
    assert run(words_of(installed_command())) == LINE


def flip_a_byte(path):
    data = bytearray(path.read_bytes() or b"x")
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def replace_with(make):
    def damage(path):
        path.unlink()
        make(path)

    return damage


DAMAGE = {
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
    "altered": flip_a_byte,
    "reworded": lambda path: path.write_bytes(path.read_bytes().replace(" · ".encode(), b"EVIL")),
    "a folder": replace_with(os.mkdir),
    "a pipe": replace_with(os.mkfifo),
    "a link": replace_with(lambda path: path.symlink_to(os.path.expanduser("~/precious"))),
    "read-only": lambda path: path.chmod(0o400),
}


def caches(home):
    return [*home.glob(".cache/statusline-theme/*"), *home.glob(".local/state/statusline-theme/*.bundle")]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_changes_nothing(home, damage):
    precious, words = write(home / "precious", "mine"), installed()
    assert run(words) == LINE
    assert len(caches(home)) >= 4
    for path in caches(home):
        if (damage, path.suffix) != ("a pipe", ".bundle"):  # that is as much ours as the script beside it
            DAMAGE[damage](path)
    assert [run(words), run(words)] == [LINE, LINE]
    assert precious.read_text() == "mine"


@pytest.mark.parametrize("expose", [lambda path: path.chmod(0o666), lambda path: os.chown(path, 12345, 12345)])
def test_a_cache_that_another_user_could_write_is_not_believed(home, expose):
    store.save(str(home), ("kind",), "value")
    assert store.load(str(home), ("kind",)) == "value"
    try:
        expose(next(home.glob("kind-*")))
    except PermissionError:
        pytest.skip("only root can give a file away")
    assert store.load(str(home), ("kind",)) is None


def test_without_a_cache_or_state_folder(home, repo):
    blocked = str(write(home / "file", ""))
    write(repo.path / "new", "")
    assert render(repo.payload(), env={"XDG_CACHE_HOME": blocked, "XDG_STATE_HOME": blocked}) == "claude · repo · main*"


def test_ten_renders_at_once_leave_only_private_files(home):
    with ThreadPoolExecutor(10) as pool:
        done = list(pool.map(lambda _: render(PAYLOAD), range(10)))
    assert done == [LINE] * 10
    made = [*home.glob(".cache/statusline-theme/**/*"), *home.glob(".local/state/statusline-theme/**/*")]
    assert {stat.S_IMODE(path.stat().st_mode) for path in made} == {0o600, 0o700}


def test_a_render_killed_while_it_writes():
    crash = "import posix; posix.replace = lambda *_: posix._exit(9); from statusline_theme.launch import main; main()"
    assert subprocess.run([sys.executable, "-c", crash, "render"], input=b"{}").returncode == 9
    assert render(PAYLOAD) == LINE


def test_the_folders_stay_bounded_over_ten_thousand_renders(home, monkeypatch, capfd):
    user_theme("default", row("{{ session.id }} {{ rest.worked }}"))
    payload = write(home / "payload", "")
    with payload.open("r+b", buffering=0) as source, open(os.dup(0)) as saved:
        os.dup2(source.fileno(), 0)
        for number in range(10_000):
            os.pwrite(0, json.dumps({"session_id": f"{number:05}"}).encode(), 0)
            source.seek(0)
            command.render(["--host", "claude", "--color=none", "--now=1"])
        os.dup2(saved.fileno(), 0)
    assert capfd.readouterr().out.splitlines() == [f"{number:05} 0.0" for number in range(10_000)]
    assert len([*home.glob(".cache/**/*"), *home.glob(".local/**/*")]) < 150
