"""The dialog for where a click on a segment leads."""

import re

from rich.text import Text

from statusline_theme.customize.edit_state import Change, EditState
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.thumbnails import form_thumbnail
from statusline_theme.errors import UserError
from statusline_theme.preview.layout_parts import names_read
from statusline_theme.theme.entries import is_template

_TICKET_FIELD = "git.ticket"
# The end of a pasted address, from its ticket's key on. Linear puts the ticket's title after the key.
_PASTED_TICKET = re.compile(r"(?<=[/=])[A-Z][A-Z0-9]+-[0-9]+([/?#&].*)?$")


def edit_link(editor: Editor) -> None:
    """Ask for the selected segment's link, and show the address that it gives."""
    selection = Selection(editor)
    fields = names_read(selection.findings)
    is_ticket = _TICKET_FIELD in fields

    def template_of(typed: str) -> str:
        """Return the template for what was typed. For a ticket, one ticket's address stands for that of any."""
        address = typed.strip()
        if is_ticket and not is_template(address):
            return _PASTED_TICKET.sub("{{ " + _TICKET_FIELD + " }}", address)
        return address

    def make_change(typed: str) -> Change:
        """Return the change that sets the link, or raise UserError for an address that would never become one."""
        template = template_of(typed)
        if template and not template.lower().startswith(("https://", "{{", "{%")):
            raise UserError("a link starts with https://, or with a field such as {{ pr.url }}")
        return selection.key_change("link", template)

    if is_ticket:
        description = "Paste any ticket's address, such as https://example.com/browse/PAY-1234"
    else:
        example = fields[0] if fields else "dir.name"
        description = f"Where a click on it leads, such as https://example.com/{{{{ {example} }}}}"
    dialog = TextDialog(
        editor,
        f"{selection.title}: link",
        selection.text("link"),
        make_change,
        description=description,
        completer=Completer(editor),
        draw_result=lambda state: _draw_address(editor, state),
    )
    editor.open(dialog)


def _draw_address(editor: Editor, state: EditState) -> Text:
    """Draw the address that the selected segment links to in a state that is being tried."""
    compiled = editor.session.compilation(state).valid_theme
    name = Selection(editor).name_in(state)
    if not compiled or not (link := compiled.layout.segments[name].segment["link"]):
        return Text("no link")
    segment = compiled.layout.segments[name].segment.copy()
    segment.update({"forms": [link], "link": None, "icon": ""})
    return form_thumbnail(editor.viewer, compiled, segment, 0)
