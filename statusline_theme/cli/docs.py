"""The `docs` command, which shows the manual."""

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
    text = _look_up(topic) if topic else _table_of_contents()
    if sys.stdout.isatty():
        _show_markdown(text)
    else:
        print(text.rstrip("\n"))


def _table_of_contents() -> str:
    """Return a Markdown list of the manual's pages, each with its headings."""
    rows = ["# The manual\n", "`statusline-theme docs TOPIC` shows a page, or one heading of it.\n"]
    for topic in manual.topics():
        title, *headings = manual.sections(topic)
        row = f"- `{topic}`: {title}"
        if headings:
            row += f" ({', '.join(headings)})"
        rows.append(row)
    return "\n".join(rows)


def _look_up(typed: str) -> str:
    """Return the page of this name, or else every section with this heading. Raises UserError if there is neither."""
    name = typed.lower().removeprefix("docs/").removesuffix(".md")
    for topic in manual.topics():
        if topic in (name, f"{name}s", f"{name}ing"):
            return manual.page(topic)

    words = name.replace("-", " ")
    sections = []
    for topic in manual.topics():
        for heading, text in manual.sections(topic).items():
            if heading.lower() in (name, words, f"{words}s"):
                sections.append(text)
    if sections:
        return "\n".join(sections)

    hint = suggestion(name, manual.topics())
    if not hint.endswith("?"):
        mentions = [topic for topic in manual.topics() if words in manual.page(topic).lower()]
        hint = f"these mention it: {', '.join(mentions)}" if mentions else f"choose from {', '.join(manual.topics())}"
    raise UserError(f"there is no page or heading {quoted(typed)}; {hint}")


def _show_markdown(text: str) -> None:
    """Print formatted Markdown, through a pager if it is longer than the screen."""
    screen = console()
    markdown = Markdown(text, code_theme="ansi_light")
    if len(screen.render_lines(markdown)) < screen.height:
        screen.print(markdown)
        return
    # Without -R, `less` would show the colours' escape codes as text.
    os.environ["LESS"] = f"{os.environ.get('LESS', '')} -R"
    with screen.pager(styles=not WINDOWS):
        screen.print(markdown)
