"""Hints on how to mend a line that is not valid TOML."""

import re

# Each row holds the start of tomllib's message, a pattern for the line, and the hint. The first that fits applies.
_HINTS = (
    ("", "[“”‘’]", "use straight quotes, not curly ones"),
    ("", "[\u00a0\u3000]", "replace the non-breaking or wide spaces on this line with ordinary ones"),
    ("Cannot overwrite", "", "this key is set twice; keep one"),
    ("Cannot declare", "", "this table stands twice in the file; put its keys under one header"),
    ("", r"\\(033|e|x1b)\[", "escape codes do not work in a theme; use the `style` key or filter"),
    ("Unescaped", "", "a backslash is written \\\\, or put the text in single quotes"),
    ("Invalid hex", "", "a backslash is written \\\\, or put the text in single quotes"),
    ("", r"^[^\"']*[=\[]\s*\{[{%]", 'a template needs quotes: "{{ model.name }}"'),
    ("", r'"[^"]*\{[{%][^}]*"', "inside a \"...\" template, quote text with single quotes: style('bold')"),
    ("Invalid statement", r"^\s*\{", "this looks like JSON; `statusline-theme import` takes another tool's config"),
    ("Expected '='", r"[\w\"']\s*:", "write key = value, with no colon"),
    ("", r"=\s*\{[^}]*$", "a { } table must stay on one line"),
    ("", r"(^|\s)//", "a comment starts with #"),
    ("Expected newline", r"=\s*[\d.]+\s*[%a-zA-Z]", "write the number without a unit"),
    ("Unclosed inline", r"=\s*[\d.]+\s*[%a-zA-Z]", "write the number without a unit"),
    ("Unclosed array", "", "put a comma between the items, and ] after the last"),
    ("Invalid value", "", "text needs quotes, and true and false are lower case"),
)


def syntax_hint(cause: str, line: str) -> str:
    """Return how to mend a line that tomllib has refused for this cause, or "" if no hint fits."""
    for start, pattern, hint in _HINTS:
        if cause.startswith(start) and re.search(pattern, line[:2000]):
            return hint
    return ""
