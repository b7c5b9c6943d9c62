"""Resolves the colour names that a theme may use, and checks its style words."""

import re

from statusline_theme.drawing.colors import Shade, is_color_literal, parse_color
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, StyleError, parse_style
from statusline_theme.userfiles.problems import Problems, closest_name, quoted
from statusline_theme.userfiles.tree import Node


class Colors:
    """A theme's colours by name. Whatever is not a colour or a style is reported to `problems`."""

    def __init__(self, definitions: dict[str, Node], problems: Problems) -> None:
        self.shades: dict[str, Shade] = {}
        # Each style that was written out, for the contrast check: the style, its node, and its place in there.
        self.styles: list[tuple[Style, Node, int | None]] = []
        self.definitions = definitions
        self._problems = problems
        for name in definitions:
            self._resolve(name)

    def _resolve(self, name: str) -> None:
        """Follow a name through other names to its shade, and give that shade to each name on the way.

        Names are followed after the merge, so a theme that changes `blue` changes the roles that are blue.
        """
        visited: dict[str, None] = {}
        word: str | int = name
        while isinstance(word, str) and word in self.definitions and word not in self.shades and word not in visited:
            visited[word] = None
            node = self.definitions[word]
            word = node.value
        shade: Shade = None
        if isinstance(word, int):
            shade = word
        elif word in visited:
            self._problems.error(node, f"the colour {quoted(word)} is defined by itself")
        elif self.knows(word):
            shade = self.shades[word] if word in self.shades else parse_color(word)
        else:
            self.report_unknown(word, node)
        self.shades.update(dict.fromkeys(visited, shade))

    def knows(self, word: str) -> bool:
        """Whether a word is a colour. One of Rich's names is added to `shades`, so that a render knows it too."""
        if word in self.shades or is_color_literal(word):
            return True
        if word in ATTRIBUTES or len(word) < 3 or word == "none":
            return False
        # Rich is slow to import, and most themes use none of its names.
        from rich.color import ANSI_COLOR_NAMES

        if word in ANSI_COLOR_NAMES:
            self.shades[word] = ANSI_COLOR_NAMES[word]
        return word in self.shades

    def learn_every_name(self) -> None:
        """Add all of Rich's names to `shades`, for a colour that is named only during a render."""
        # Rich is slow to import, and a render must not load it.
        from rich.color import ANSI_COLOR_NAMES

        self.shades.update({name: index for name, index in ANSI_COLOR_NAMES.items() if name not in self.shades})

    def style(self, words: str, node: Node, at: int | None = None, on_key: bool = False) -> Style:
        """Parse style words that are written in `node`. A wrong word is reported, and gives the plain style."""
        try:
            style = parse_style(words, self.knows)
        except StyleError as error:
            self.report_unknown(error.args[0], node, at, on_key)
            return PLAIN
        self.styles.append((style, node, at))
        return style

    def report_unknown(self, word: str, node: Node, at: int | None = None, on_key: bool = False) -> None:
        """Report a word that is neither a colour nor an attribute, at its place in `node` from the offset `at` on."""
        if on_key:
            at = None
        elif isinstance(node.value, str):
            start = at or 0
            if found := re.search(rf"(?<!\w){re.escape(word)}(?!\w)", node.value[start:]):
                at = start + found.start()
        known = [*self.definitions, *ATTRIBUTES, "default"]
        not_a_color = f"{quoted(word)} is not a colour"
        if word in ("on", "not"):
            self._problems.error(node, f"{quoted(word)} needs a word after it", at=at, on_key=on_key)
        elif word.isdecimal() and len(word) <= 3 and int(word) < 256:
            self._problems.error(node, not_a_color, f"write color({word})", at=at, on_key=on_key)
        elif word.startswith("#") or (is_color_literal(f"#{word}") and not closest_name(word, known)):
            self._problems.error(node, not_a_color, "write a hex colour as #rrggbb", at=at, on_key=on_key)
        else:
            self._problems.unknown(node, "colour or style", word, known, at=at, on_key=on_key)
