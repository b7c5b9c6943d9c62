"""`docs` shows the manual."""

import os
import sys
from typing import Annotated

import typer
from rich.markdown import Markdown

from statusline_theme.cli.console import console
from statusline_theme.errors import UserError
from statusline_theme.preview.reference import manual
from statusline_theme.system import WINDOWS
from statusline_theme.userfiles.problems import quoted, suggestion


def command(
    topic: Annotated[str | None, typer.Argument(help="A page, or a heading in one. Without it, the pages.")] = None,
) -> None:
    """Read the manual. In a pipe it is plain Markdown."""
    text = _text_of(topic) if topic else _contents()
    if sys.stdout.isatty():
        _show(text)
    else:
        print(text.rstrip("\n"))


def _contents() -> str:
    rows = []
    for topic in manual.topics():
        title, *headings = manual.sections(topic)
        rows.append(f"- `{topic}`: {title}" + f" ({', '.join(headings)})" * bool(headings))
    return "\n".join(["# The manual\n", "`statusline-theme docs TOPIC` shows a page, or one heading of it.\n", *rows])


def _text_of(typed: str) -> str:
    name = typed.lower().removeprefix("docs/").removesuffix(".md")
    for topic in manual.topics():
        if topic in (name, f"{name}s", f"{name}ing"):
            return manual.page(topic)
    sections = [section for topic in manual.topics() for section in manual.sections(topic).items()]
    words = name.replace("-", " ")
    if found := [text for title, text in sections if title.lower() in (name, words, f"{words}s")]:
        return "\n".join(found)
    hint = suggestion(name, manual.topics())
    if not hint.endswith("?"):
        mentions = [topic for topic in manual.topics() if words in manual.page(topic).lower()]
        hint = f"these mention it: {', '.join(mentions)}" if mentions else f"choose from {', '.join(manual.topics())}"
    raise UserError(f"there is no page or heading {quoted(typed)}; {hint}")


def _show(text: str) -> None:
    """Through a pager if it is longer than the screen."""
    screen, markdown = console(), Markdown(text, code_theme="ansi_light")
    if len(screen.render_lines(markdown)) < screen.height:
        screen.print(markdown)
        return
    os.environ["LESS"] = f"{os.environ.get('LESS', '')} -R"  # or it would show the colours' codes
    with screen.pager(styles=not WINDOWS):
        screen.print(markdown)
