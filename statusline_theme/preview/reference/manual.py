"""Reads the pages of docs/, which are shipped with the package, for the `docs` command."""

import re
from pathlib import Path

from statusline_theme.system import package

# `docs` lists these pages first, in the order to read them. A page that is not named here follows these.
_FIRST = ("tutorial", "editor", "commands", "themes", "fields", "filters", "palettes", "recipes", "config")
_COMMENT = re.compile(r"^<!--.*-->\n", re.MULTILINE)
_CODE_BLOCK = re.compile(r"(^```.*?^```)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"(#+) (.*)")
# This matches a link or a picture whose target is not on the web.
_LINK = re.compile(r"(!?)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?!https?:)([^()\s]*)\)")


def topics() -> list[str]:
    """Return the names of the manual's pages, in the order to read them."""
    names = sorted(path.stem for path in Path(package.bundled("docs")).glob("*.md"))
    return [name for name in _FIRST if name in names] + [name for name in names if name not in _FIRST]


def page(topic: str) -> str:
    """Return a page of the manual as Markdown, in which a link to another page is the command that shows it."""
    text = Path(package.bundled("docs"), f"{topic}.md").read_text(encoding="utf-8")
    parts = _CODE_BLOCK.split(_COMMENT.sub("", text))
    # The odd parts are blocks of code, which stay as they are.
    return "".join(part if index % 2 else _LINK.sub(_as_command, part) for index, part in enumerate(parts))


def sections(topic: str) -> dict[str, str]:
    """Return the sections of a page by heading, each with the sections under it. The first is the whole page."""
    lines = page(topic).splitlines(keepends=True)
    headings = _headings(lines)
    found: dict[str, str] = {}
    for start, depth, title in headings:
        ends = (number for number, other_depth, _ in headings if number > start and other_depth <= depth)
        end = next(ends, len(lines))
        found.setdefault(title, "".join(lines[start:end]))
    return found


def _headings(lines: list[str]) -> list[tuple[int, int, str]]:
    """Return the line index, the depth and the title of each heading that is not in a block of code."""
    headings = []
    in_code = False
    for number, line in enumerate(lines):
        if line.startswith("```"):
            in_code = not in_code
        heading = _HEADING.match(line)
        if heading and not in_code:
            marks, title = heading.groups()
            headings.append((number, len(marks), title.replace("`", "")))
    return headings


def _as_command(link: re.Match[str]) -> str:
    """Return a link's text, with the `docs` command if it leads to a page. A picture gives nothing."""
    is_picture, text, target = link.groups()
    if is_picture:
        return ""
    topic = target.partition("#")[0].removesuffix(".md")
    return f"{text} (`docs {topic}`)" if topic in topics() else text
