"""When a segment or a row shows, and the rules that colour a segment."""

from collections.abc import Mapping
from functools import partial

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, Key, words
from statusline_theme.editor.pages.ask import Ask, number_text
from statusline_theme.editor.pages.choose import Choose, Option
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.editor.pages.style import StyleWords, choose_color, color_sample
from statusline_theme.editor.selection import Selection
from statusline_theme.values import Value

_EXAMPLE = "For example: context.percent > 70 and not git.dirty"


def edit_when(editor: Editor) -> None:
    selection, host = Selection(editor), editor.viewer.sample.host
    inherited, now = selection.inherited("when"), selection.text("when")
    # Such as "only if there are subagents", without which a stock segment would show nonsense.
    usual = inherited if isinstance(inherited, str) else ""
    conditions = {
        **{
            f"from {style} up": f"value >= {number_text(start)}"
            for style, start in selection.steps.items()
            if start > 0
        },
        "in a wide terminal": "not width or width >= 100",
        "in a narrow terminal": "width < 100",
        "context over half full": "context.percent >= 50",
        "uncommitted changes": "git.dirty",
        "in a repository": "git.branch",
        f"on {host.title}": f"host.name == '{host.name}'",
        f"not on {host.title}": f"host.name != '{host.name}'",
    }
    whens = {"as usual" if usual else "always": usual} | {
        label: f"({usual}) and ({condition})" if usual else condition for label, condition in conditions.items()
    }
    options = [Option(label, words((when, QUIET)), selection.setting("when", when)) for label, when in whens.items()]
    title = f"When {selection.title} shows"
    own = Ask(
        editor, title, now, partial(selection.setting, "when"), about=_EXAMPLE, completer=Completer(editor, False)
    )
    options.append(
        Option("your own…", words((now * (now not in whens.values()), QUIET)), then=partial(editor.open, own))
    )
    current = next((label for label, when in whens.items() if when == now), options[-1].label)
    editor.open(Choose(editor, title, options, current))


def rules_of(selection: Selection) -> list[dict[str, Value]]:
    rules = selection.get("rules")
    return [dict(rule) for rule in rules if isinstance(rule, Mapping)] if isinstance(rules, list) else []


class Rules(Dialog):
    accept_label = "change"

    def __init__(self, editor: Editor) -> None:
        self._selection = Selection(editor)
        about = "The first rule that is true gives the colour, over the thresholds."
        super().__init__(editor, f"Rules of {self._selection.title}", about)

    def update(self) -> None:
        rules = rules_of(self._selection)
        items = [
            Item(
                f"Rule {index + 1}",
                words(color_sample(self.editor, str(rule["style"])), (" when ", QUIET), str(rule["when"])),
                partial(self._ask, index),
            )
            for index, rule in enumerate(rules)
        ]
        self.menu.fill([*items, Item("Add one…", choose=partial(self._ask, len(rules)))])

    def keys(self) -> list[Key]:
        rules, index = rules_of(self._selection), self.menu.index
        keys = [Key("a", partial(self._ask, len(rules)), "add")]
        if index < len(rules):
            without = self._selection.setting("rules", rules[:index] + rules[index + 1 :])
            keys += [
                Key("c", partial(self._recolor, index), "colour"),
                Key("d delete backspace", partial(self.editor.session.change, without), "remove"),
            ]
        return [*super().keys(), *keys]

    def _with(self, index: int, key: str, value: str) -> Change:
        rules = rules_of(self._selection)
        if index == len(rules):
            rules.append({"when": "", "style": "warn"})
        rules[index][key] = value
        return self._selection.setting("rules", rules)

    def _ask(self, index: int) -> None:
        rules = rules_of(self._selection)
        self.editor.open(
            Ask(
                self.editor,
                f"Rule {index + 1} applies when",
                str(rules[index]["when"]) if index < len(rules) else "",
                partial(self._with, index, "when"),
                about=_EXAMPLE,
                completer=Completer(self.editor, is_template=False),
                then=partial(self._recolor, index) if index == len(rules) else None,
            )
        )

    def _recolor(self, index: int) -> None:
        style = StyleWords(self._selection, str(rules_of(self._selection)[index]["style"]))
        choose_color(
            self.editor,
            f"Colour of rule {index + 1}",
            style.color,
            lambda name: self._with(index, "style", style.with_parts(color=name)),
            optional=False,
        )
