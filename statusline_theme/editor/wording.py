"""Short phrases that several pages show."""

from statusline_theme import hosts


def describe_hosts(names: list[str], first: str = "") -> str:
    """Name these hosts briefly: "all hosts", "all but" one or two, or a list that begins with `first`."""
    lacking = [name for name in hosts.names() if name not in names]
    if len(lacking) < min(3, len(names)):
        return f"all but {', '.join(lacking)}" if lacking else "all hosts"
    return ", ".join(sorted(names, key=lambda name: name != first))


def without_backticks(markdown: str) -> str:
    """Return a description without Markdown's marks around code."""
    return markdown.replace("`", "")


def format_number(number: float) -> str:
    """Return a number as a user would type it: 50 and 2.5, not 50.0."""
    return f"{number:.12g}"
