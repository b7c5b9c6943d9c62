import asyncio
import tomllib
from contextlib import AsyncExitStack

import pytest
from textual import events
from textual.keys import _character_to_key

from statusline_theme.customize.edit_session import EditSession
from statusline_theme.editor.app import EditorApp
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.widgets.menu_view import MenuView
from statusline_theme.system.environment import Environment


class Screen:
    """The editor under Textual's pilot. Keys are sent without a pause, as when they are typed ahead."""

    def __init__(self, run, pilot):
        self.run, self.pilot, self.editor = run, pilot, pilot.app.editor

    def press(self, keys):
        """By name, a space apart."""
        return self.send(*(_key(name) for name in keys.split()))

    def type(self, text):
        return self.send(*map(_key, text))

    def setting(self, label):
        """Opens one from the list of the selected segment's."""
        page = self.editor.page
        index = [item.label for item in page.menu.items].index(label)
        return self.press("enter " * (page.focus is None) + "home " + "down " * index + "enter")

    def send(self, *sent):
        async def post():
            for event in sent:
                self.pilot.app.post_message(event)
            await self.pilot.pause(0)
            await self.pilot.pause(0)

        self.run(post())
        return self

    @property
    def strips(self):
        async def settled():
            while True:
                await self.pilot.pause(0)
                strips = self.pilot.app.screen._compositor.render_strips()
                if all(view.is_complete for view in self.pilot.app.query(MenuView) if view.display):
                    return strips

        return self.run(settled())

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def line(self):
        """The status line's rows."""
        lines = self.lines[2:]
        end = next(index for index, line in enumerate(lines) if line.startswith(("─", "━")))
        return [line.rstrip() for line in lines[:end] if line.strip(" ▔")]

    def row_with(self, text):
        return next(line for line in self.lines if text in line)

    def find(self, text, below=0):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if y >= below and text in line)

    def click(self, text, below=0):
        self.run(self.pilot.click(offset=self.find(text, below)))
        return self.send()

    @property
    def theme(self):
        """What the theme's file would hold, without the two keys that every new one starts with."""
        found = tomllib.loads(self.editor.session.document.text)
        return {key: value for key, value in found.items() if key not in ("extends", "description")}


def _key(name):
    return events.Key(_character_to_key(name), name) if len(name) == 1 else events.Key(name, None)


@pytest.fixture
def open_editor(home):
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()

        def open_editor(theme=None, host=None, picking=False, size=(80, 24)):
            async def start():
                app = EditorApp(Editor(EditSession(Environment(), host, theme), picking))
                return await stack.enter_async_context(app.run_test(size=size))

            return Screen(runner.run, runner.run(start()))

        yield open_editor
        runner.run(stack.aclose())
