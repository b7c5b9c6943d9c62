"""Every example in the docs works. The lines that they show are generated, and checked for drift."""

import json
import os
import re
import select
import shlex
import signal
import subprocess
import time
import tomllib

import pytest
from helpers import COMMAND, ROOT, errors, needs_pty, write
from jsonschema import validate

PAGES = [ROOT / "README.md", ROOT / "gallery/README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
# These need a package index, or minutes.
NOT_RUN = ("scripts/test", "uv tool install", ".venv/bin/python scripts/benchmark")
CTRL_Q = b"\x11"


def type_in_a_terminal(line):
    """Answers a question with yes, leaves the editor, and stops a watch once it has drawn."""
    main, side = os.openpty()
    env = os.environ | {"BROWSER": "true", "COLUMNS": "100"}
    shell = subprocess.Popen(line, shell=True, stdin=side, stdout=side, stderr=side, env=env, start_new_session=True)
    screen, unanswered = b"", b""
    give_up = time.monotonic() + 90
    while shell.poll() is None:
        if select.select([main], [], [], 0.1)[0]:
            screen += (chunk := os.read(main, 65536))
            unanswered += chunk
        if asked := re.search(rb"(\[y/N\]|\[Y/n\])|Segments", unanswered):
            unanswered = b""
            os.write(main, b"y\n" if asked[1] else CTRL_Q)
        elif re.search(rb"(?s)Watching.*first-turn", unanswered) or time.monotonic() > give_up:
            os.killpg(shell.pid, signal.SIGTERM)
            shell.wait()
    os.close(main)
    os.close(side)
    assert shell.returncode == (-signal.SIGTERM if "--watch" in line else 0), screen.decode(errors="replace")


@needs_pty
@each_page
def test_the_examples_work_in_order(page, programs, home):
    programs.add("statusline-theme", f'exec {shlex.join(COMMAND)} "$@"')
    # The docs name the reader's old status line, and `check` wants it to exist.
    write(home / ".claude/statusline.sh", "#!/bin/sh\n").chmod(0o755)
    for language, block in re.findall(r"^```(toml|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        if language == "sh":
            for line in block.splitlines():
                if not line.startswith(NOT_RUN):
                    type_in_a_terminal(line.rpartition("&& .venv/bin/")[2])
            continue
        path = block.partition("\n")[0].removeprefix("# ") if block.startswith("# ~/") else ""
        kind = "config" if "config.toml" in path else "palette" if "/palettes/" in path else "theme"
        validate(tomllib.loads(block), json.loads((ROOT / f"schema/{kind}.json").read_bytes()))
        saved = path and write(path, block)
        if kind == "config":
            type_in_a_terminal("statusline-theme check")
        else:
            assert errors(f'palette = "{saved.stem}"' if kind == "palette" else block) == []


@each_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)(.*?)\)", page.read_text(encoding="utf-8")):
        target, _, anchor = link.partition("#")
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [title.lower().replace("'", "").replace(" ", "-") for title in titles]
