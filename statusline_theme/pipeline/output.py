"""What each surface prints."""

from __future__ import annotations

from _json import encode_basestring_ascii as json_string

from statusline_theme.render.spans import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.hosts.base import Host
    from statusline_theme.render.canvas import Canvas


def rows_for(canvas: Canvas, host: Host, surface: str, width: int | None, links: bool, notice: str | None) -> list[str]:
    if surface == "title":
        return [text_of(row).strip() for row in canvas.draw(width, surface, most_rows=1)]
    if surface == "subagents":
        # A task that is left out keeps the host's own row, whereas empty content would hide it.
        return [
            f'{{"id": {json_string(task["id"])}, "content": {json_string(canvas.encode(row, links))}}}'
            for task in canvas.scope.get("agents", {}).get("all", ())
            if "id" in task
            for row in canvas.draw(width, surface, most_rows=1, task=task)
        ]
    most = host.characters_per_row
    rows = canvas.draw(min(width, most) if width and most else width, surface, host.most_rows, notice)
    return [canvas.encode(row, links, most) for row in rows]
