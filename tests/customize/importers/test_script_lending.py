"""What a script finds of the user's code in its scratch home, and what it cannot change."""

import json
import shlex
import sys

import pytest
from helpers import cli, needs, needs_posix_files, needs_sh, snapshot, write

pytestmark = [needs_sh, needs_posix_files]

PYTHON = f"{shlex.quote(sys.executable)} -B"


def trial_of(command):
    write("~/.claude/settings.json", {"statusLine": {"type": "command", "command": command}})
    return cli("import", "--yes", "--commands").stdout


def test_a_cache_that_is_a_script_is_not_rewritten(home):
    cache = write("~/.claude/cache.sh", "total=41")
    write("~/.claude/line.sh", '. ~/.claude/cache.sh; echo "total=0" > ~/.claude/cache.sh; echo "total $total"')
    assert "  total 41\n" in trial_of("sh ~/.claude/line.sh")
    assert cache.read_text() == "total=41"


@pytest.mark.parametrize("start", ["~", "{home}"])
@pytest.mark.parametrize(
    ("program", "name", "code"),
    [
        ("sh", "line.sh", 'echo 1 > "$(dirname "$0")/ledger"; echo drawn'),
        (PYTHON, "line.py", "import pathlib\npathlib.Path(__file__).resolve().with_name('l').touch()\nprint('drawn')"),
        pytest.param(
            "node",
            "line.js",
            "require('fs').writeFileSync(__dirname + '/ledger', '1'); console.log('drawn')",
            marks=needs("node"),
        ),
    ],
)
def test_a_ledger_beside_the_script_is_not_written(home, start, program, name, code):
    write(home / "bin" / name, code)
    before = snapshot(home / "bin")
    path = shlex.quote(str(home)) if start != "~" else start
    assert "  drawn\n" in trial_of(f"{program} {path}/bin/{name}")
    assert snapshot(home / "bin") == before


@pytest.mark.parametrize("module", ["words", "lib.words"])
def test_python_finds_the_modules_beside_a_script(home, module):
    write(home / f"bin/{module.replace('.', '/')}.py", "word = 'found'")
    write("~/bin/line.py", f"from {module} import word\nprint(word)")
    assert "  found\n" in trial_of(f"{PYTHON} ~/bin/line.py")


@needs("node")
@pytest.mark.parametrize(("module", "file"), [("./words", "bin/words.js"), ("words", "node_modules/words/index.js")])
def test_node_finds_the_modules_of_a_script(home, module, file):
    write(home / file, "module.exports = 'found'")
    write("~/bin/line.js", f"console.log(require({json.dumps(module)}))")
    assert "  found\n" in trial_of("node ~/bin/line.js")


def test_a_script_that_is_linked_from_dotfiles_finds_its_helpers(home):
    write("~/dotfiles/lib/words.sh", "word=found")
    real = write("~/dotfiles/bin/line.sh", '. "$(dirname "$(readlink "$0")")/../lib/words.sh"; echo $word')
    (home / "line.sh").symlink_to(real)
    assert "  found\n" in trial_of("sh ~/line.sh")
