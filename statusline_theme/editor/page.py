"""What a page is made of. The app shows any page from this description alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich.text import Text

from statusline_theme.customize.edit_state import State
from statusline_theme.drawing.spans import clean
from statusline_theme.editor.rows import Place

Action = Callable[[], object]

# The terminal's own colours, and only those that read well on both dark and light.
ACCENT, QUIET, GOOD, BAD, CHANGED = "cyan", "dim", "green", "red", "magenta"
RULE = "bright_black"


def words(*parts: str | tuple[str, str] | Text) -> Text:
    """Text, or text and its style. What comes from a theme or a payload cannot act on the terminal."""
    return Text.assemble(
        *(
            clean(part) if isinstance(part, str) else (clean(part[0]), part[1]) if isinstance(part, tuple) else part
            for part in parts
        ),
        end="",
    )


@dataclass
class Key:
    # Textual's names for it, a space apart.
    names: str
    action: Action
    # With a label, it is on the screen: as `shown`, or else by its first name.
    label: str = ""
    shown: str = ""


@dataclass
class Item:
    label: str
    # Beside the label. A function is called only when the row comes into view.
    detail: Text | Callable[[], Text] = field(default_factory=Text)
    choose: Action | None = None
    # The key that chooses it from anywhere on the page.
    key: str = ""
    about: str = ""


@dataclass
class Menu:
    items: Sequence[Item] = ()
    index: int = 0
    title: str = ""
    # Its width, against the other menus of the page.
    share: int = 1

    @property
    def current(self) -> Item | None:
        return self.items[self.index] if self.items else None

    def fill(self, items: Sequence[Item]) -> None:
        self.items, self.index = items, max(min(self.index, len(items) - 1), 0)


@dataclass
class Entry:
    """Text that is being typed."""

    text: str = ""
    placeholder: str = ""
    cursor: int = 0
    # Whether the next key replaces it all.
    selected: bool = False
    is_template: bool = False

    def put(self, text: str, selected: bool = False) -> None:
        self.text, self.cursor, self.selected = text, len(text), selected


class Page:
    """From the top: an introduction, text to type, menus side by side, and a note."""

    title = ""

    def __init__(self) -> None:
        self.entry: Entry | None = None
        self.menus = [Menu()]
        # The menu that has the keyboard, if one does.
        self.focus: int | None = 0
        # What the line is drawn from in place of the work, while a change is only being tried.
        self.trial: State | None = None
        # Where the cursor would then be, if elsewhere.
        self.trial_place: Place | None = None

    @property
    def menu(self) -> Menu:
        return self.menus[self.focus or 0]

    def update(self) -> None:
        """Brings the menus up to date. Called after every key."""

    def introduction(self) -> list[Text]:
        return []

    def note(self) -> list[Text]:
        item = self.menu.current
        return [words((item.about, QUIET))] if item and item.about and self.focus is not None else []

    def keys(self) -> list[Key]:
        """Where two have one name, the first counts."""
        letters = self.entry is None
        return [
            Key("up" + " k" * letters, lambda: self.step(-1)),
            Key("down" + " j" * letters, lambda: self.step(1)),
            Key("pageup", lambda: self.point_at(max(self.menu.index - 10, 0))),
            Key("pagedown", lambda: self.point_at(min(self.menu.index + 10, len(self.menu.items) - 1))),
            Key("home" * letters, lambda: self.point_at(0)),
            Key("end" * letters, lambda: self.point_at(len(self.menu.items) - 1)),
            Key("enter", self.choose),
            *(Key(item.key, item.choose) for item in self.menu.items if item.key and item.choose),
        ]

    def step(self, step: int) -> None:
        self.point_at((self.menu.index + step) % max(len(self.menu.items), 1))

    def point_at(self, index: int) -> None:
        self.menu.index = max(index, 0)

    def choose(self) -> None:
        if (item := self.menu.current) and item.choose:
            item.choose()

    def click(self, menu: int, index: int) -> None:
        self.focus = menu
        self.point_at(index)
        self.update()
        self.choose()
