"""The pages of docs/, which are shipped with the package."""

import re
from pathlib import Path

from statusline_theme.system import package

# For `docs` alone, in the order to read them. A page that is not named here follows these.
_FIRST = ("tutorial", "editor", "commands", "themes", "fields", "filters", "palettes", "recipes", "config")
_LINK = re.compile(r"(!?)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?!https?:)([^()\s]*)\)")


def topics() -> list[str]:
    names = sorted(path.stem for path in Path(package.bundled("docs")).glob("*.md"))
    return [name for name in _FIRST if name in names] + [name for name in names if name not in _FIRST]


def page(topic: str) -> str:
    """Markdown, in which a link to another page is the command that shows it."""
    text = Path(package.bundled("docs"), f"{topic}.md").read_text(encoding="utf-8")
    # The odd parts are blocks of code.
    parts = re.split(r"(?ms)(^```.*?^```)", re.sub(r"(?m)^<!--.*-->\n", "", text))
    return "".join(part if index % 2 else _LINK.sub(_as_command, part) for index, part in enumerate(parts))


def sections(topic: str) -> dict[str, str]:
    """By heading, each with those under it. The first is the whole page."""
    lines = page(topic).splitlines(keepends=True)
    starts, in_code = [], False
    for number, line in enumerate(lines):
        in_code ^= line.startswith("```")
        if not in_code and (heading := re.match(r"(#+) (.*)", line)):
            starts.append((number, len(heading[1]), heading[2].replace("`", "")))
    found: dict[str, str] = {}
    for start, depth, title in starts:
        end = next((other for other, level, _ in starts if other > start and level <= depth), len(lines))
        found.setdefault(title, "".join(lines[start:end]))
    return found


def _as_command(link: re.Match[str]) -> str:
    is_picture, text, target = link.groups()
    topic = target.partition("#")[0].removesuffix(".md")
    return "" if is_picture else f"{text} (`docs {topic}`)" if topic in topics() else text
