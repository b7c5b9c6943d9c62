"""Guesses what was meant by a template that does not parse. Most are in the syntax of another language."""

import re

# The first pattern that the source holds gives the hint.
_HINTS = (
    (r"\A\s*\Z", "write a condition, or leave the key out"),
    (r"\|\|", "write 'or' in place of ||"),
    (r"\{\{-?\s*(if|for|else|end)\b", "statements go in {% %}, as in {% if git.dirty %}*{% endif %}"),
    (r"\{%-?\s*(else ?if|elsif)\b", "write {% elif ... %}"),
    (r"\{\{\s*\.\w", "a field has no dot before it, as in {{ model.name }}; `statusline-theme list fields` shows them"),
    (r"(?:\A|\{\{)[^'\"{}]*\$\{?[A-Za-z_]", "a variable of the environment is env.NAME, once the config grants it"),
    (r"\w:[<>^,]?\d*(\.\d+)?[dfs%]?\s*\}\}", "a filter formats a value: x | round(2), x | money or '%.2f' | format(x)"),
    (r"[<>=]\s*[\d.]+%(?!\})", "write a percent as a plain number, such as 70"),
    (r"[<>=]\s*(\$\d|[\d.]+[kKMsmh]\b)", "write a plain number: of dollars, tokens or seconds"),
    (r"(?:\A|\{\{|\bif\b)[^'\"(){}%]*[^=!<>'\"(){}%]=(?!=)", "compare with =="),
    (r"\{\{(?:(?!\}\}).)*\Z", "close it with }}"),
)


def syntax_hint(source: str, is_expression: bool) -> str:
    """Return a hint for fixing a template or expression that does not parse, or "" if there is none."""
    source = source[:2000]
    if not is_expression:
        # A template starts as plain text. The quote keeps the patterns from reading that as an expression.
        source = "'" + source
    for pattern, hint in _HINTS:
        if re.search(pattern, source, re.DOTALL):
            return hint
    return ""
