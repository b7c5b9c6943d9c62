"""What a page of the editor is made of. The app can show any page from this description alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich.text import Text

from statusline_theme.customize.edit_state import EditState
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.rows import Place
from statusline_theme.preview.styled_text import styled_text

Action = Callable[[], object]
# The text beside a menu item's label. If it is a function, that is called only when the item comes into view.
Detail = Text | Callable[[], Text]

# How many items Page Up and Page Down move by.
_PAGE_STEP = 10


@dataclass
class KeyBinding:
    """An action and the keys that run it."""

    # Textual's names for the keys, separated by spaces.
    names: str
    action: Action
    # Only a binding with a label is listed at the bottom of the screen.
    label: str = ""
    # How the keys are written in that list. By default, it shows the first name.
    display: str = ""

    @property
    def first_name(self) -> str:
        """The name of the main key."""
        return self.names.split()[0]


@dataclass
class MenuItem:
    """One row of a menu."""

    label: str
    detail: Detail = field(default_factory=Text)
    action: Action | None = None
    # The key that chooses this item from anywhere on the page.
    shortcut: str = ""
    # Shown under the menu while the cursor is on this item.
    description: str = ""


@dataclass
class Menu:
    """A list of items with a cursor."""

    items: Sequence[MenuItem] = ()
    index: int = 0
    title: str = ""
    # The menu's width, relative to the other menus of the page.
    width_share: int = 1

    @property
    def current(self) -> MenuItem | None:
        """The item under the cursor, or None if the menu is empty."""
        return self.items[self.index] if self.items else None

    def set_items(self, items: Sequence[MenuItem]) -> None:
        """Replace the items, and keep the cursor within them."""
        self.items = items
        self.index = max(min(self.index, len(items) - 1), 0)


@dataclass
class TextInput:
    """Text that is being typed."""

    text: str = ""
    placeholder: str = ""
    cursor: int = 0
    # Whether all of the text is selected, so that the next key replaces it.
    selected: bool = False
    is_template: bool = False

    def set_text(self, text: str, selected: bool = False) -> None:
        """Replace the text, and put the cursor at its end."""
        self.text = text
        self.cursor = len(text)
        self.selected = selected


class Page:
    """What a tab or a dialog shows. From the top: an introduction, text to type, menus side by side, and a note."""

    title = ""

    def __init__(self) -> None:
        self.text_input: TextInput | None = None
        self.menus = [Menu()]
        # The index of the menu that has the keyboard, if one does.
        self.focus: int | None = 0
        # While a change is only being tried, the line is drawn from this state and not from the session's.
        self.trial: EditState | None = None
        # Where the cursor would be in the rows after that change, if it would move.
        self.trial_place: Place | None = None

    @property
    def menu(self) -> Menu:
        """The menu that has the keyboard, or else the first."""
        return self.menus[self.focus or 0]

    @property
    def is_typing(self) -> bool:
        """Whether letters go into the page's text input, so that they cannot be shortcuts."""
        return self.text_input is not None

    @property
    def is_waiting(self) -> bool:
        """Whether the page waits for work in the background, and so has to be updated without a key."""
        return False

    def update(self) -> None:
        """Bring the menus up to date. The app calls this after every key."""

    def introduction(self) -> list[Text]:
        """Return the paragraphs to show at the top of the page."""
        return []

    def note(self) -> list[Text]:
        """Return the paragraphs to show under the menus: by default, the description of the current item."""
        item = self.menu.current
        if item and item.description and self.focus is not None:
            return [styled_text((item.description, QUIET))]
        return []

    def keys(self) -> list[KeyBinding]:
        """Return the page's key bindings. Where two have the same key, the first wins."""
        return self.menu_keys()

    def menu_keys(self) -> list[KeyBinding]:
        """Return the bindings that move through the menu and choose from it."""
        last = len(self.menu.items) - 1
        keys = [
            KeyBinding("up" if self.is_typing else "up k", lambda: self.move_cursor(-1)),
            KeyBinding("down" if self.is_typing else "down j", lambda: self.move_cursor(1)),
            KeyBinding("pageup", lambda: self.set_cursor(max(self.menu.index - _PAGE_STEP, 0))),
            KeyBinding("pagedown", lambda: self.set_cursor(min(self.menu.index + _PAGE_STEP, last))),
            KeyBinding("enter", self.choose),
        ]
        if not self.is_typing:
            keys.append(KeyBinding("home", lambda: self.set_cursor(0)))
            keys.append(KeyBinding("end", lambda: self.set_cursor(last)))
        return keys + self.shortcut_keys()

    def shortcut_keys(self) -> list[KeyBinding]:
        """Return a binding for each menu item that has a shortcut."""
        return [KeyBinding(item.shortcut, item.action) for item in self.menu.items if item.shortcut and item.action]

    def move_cursor(self, step: int) -> None:
        """Move the menu's cursor by `step` items, wrapping around at the ends."""
        self.set_cursor((self.menu.index + step) % max(len(self.menu.items), 1))

    def set_cursor(self, index: int) -> None:
        """Put the menu's cursor on the item with this index."""
        self.menu.index = max(index, 0)

    def choose(self) -> None:
        """Run the action of the item under the cursor."""
        item = self.menu.current
        if item and item.action:
            item.action()

    def click(self, column: int, index: int) -> None:
        """Choose the item that was clicked in the menu of this column."""
        self.focus = column
        self.set_cursor(index)
        self.update()
        self.choose()
