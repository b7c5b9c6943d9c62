"""Builds Rich text that is safe to show, whoever wrote the words in it."""

from rich.text import Text

from statusline_theme.drawing.spans import clean

# A string, a string with its Rich style, or a Text that was built earlier.
Part = str | tuple[str, str] | Text


def styled_text(*parts: Part) -> Text:
    """Join the parts into one Rich Text.

    Strings lose their control characters and are never read as markup, so what comes from a theme or a payload cannot
    act on the terminal. A Text is taken as it is.
    """
    return Text.assemble(*map(_cleaned, parts))


def _cleaned(part: Part) -> Part:
    """Return the part without unsafe characters. A Rich Text is returned as it is."""
    if isinstance(part, Text):
        return part
    if isinstance(part, str):
        return clean(part)
    string, style = part
    return clean(string), style
