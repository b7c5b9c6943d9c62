"""The colour names that a theme may use, and the checks on its style words."""

import re

from statusline_theme.drawing.colors import Shade, is_literal, parse_color
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, Style, StyleError, parse_style
from statusline_theme.userfiles.problems import Problems, closest, quoted
from statusline_theme.userfiles.tree import Node


class Colors:
    def __init__(self, definitions: dict[str, Node], problems: Problems) -> None:
        self.shades: dict[str, Shade] = {}
        # Each style that was written out, for the contrast check: the style, its node, and its place in there.
        self.styles: list[tuple[Style, Node, int | None]] = []
        self.definitions = definitions
        self._problems = problems
        for name in definitions:
            self._resolve(name)

    def _resolve(self, name: str) -> None:
        """Names are followed after the merge, so a theme that changes `blue` changes the roles that are blue."""
        trail: dict[str, None] = {}
        word: str | int = name
        while isinstance(word, str) and word in self.definitions and word not in self.shades and word not in trail:
            trail[word] = None
            node = self.definitions[word]
            word = node.value
        shade: Shade = None
        if isinstance(word, int):
            shade = word
        elif word in trail:
            self._problems.error(node, f"the colour {quoted(word)} is defined by itself")
        elif self.knows(word):
            shade = self.shades[word] if word in self.shades else parse_color(word)
        else:
            self.report_unknown(word, node)
        self.shades.update(dict.fromkeys(trail, shade))

    def knows(self, word: str) -> bool:
        if word in self.shades or is_literal(word):
            return True
        if word in ATTRIBUTES or len(word) < 3 or word == "none":
            return False
        from rich.color import ANSI_COLOR_NAMES

        if word in ANSI_COLOR_NAMES:
            self.shades[word] = ANSI_COLOR_NAMES[word]
        return word in self.shades

    def learn_every_name(self) -> None:
        """For a colour that is named only during a render, which must not import Rich."""
        from rich.color import ANSI_COLOR_NAMES

        self.shades.update({name: index for name, index in ANSI_COLOR_NAMES.items() if name not in self.shades})

    def style(self, words: str, node: Node, at: int | None = None, on_key: bool = False) -> Style:
        try:
            style = parse_style(words, self.knows)
        except StyleError as error:
            self.report_unknown(error.args[0], node, at, on_key)
            return PLAIN
        self.styles.append((style, node, at))
        return style

    def report_unknown(self, word: str, node: Node, at: int | None = None, on_key: bool = False) -> None:
        if isinstance(node.value, str) and (
            found := re.search(rf"(?<!\w){re.escape(word)}(?!\w)", node.value[at or 0 :])
        ):
            at = (at or 0) + found.start()
        known = [*self.definitions, *ATTRIBUTES, "default"]
        if word in ("on", "not"):
            message, hint = f"{quoted(word)} needs a word after it", ""
        elif word.isdecimal() and len(word) <= 3 and int(word) < 256:
            message, hint = f"{quoted(word)} is not a colour", f"write color({word})"
        elif word.startswith("#") or (is_literal(f"#{word}") and not closest(word, known)):
            message, hint = f"{quoted(word)} is not a colour", "write a hex colour as #rrggbb"
        else:
            self._problems.unknown(node, "colour or style", word, known, at=None if on_key else at, on_key=on_key)
            return
        self._problems.error(node, message, hint, at=None if on_key else at, on_key=on_key)
