"""What each surface prints."""

from __future__ import annotations

from _json import encode_basestring_ascii as json_string

from statusline_theme.pipeline.settings import color_depth
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.ruler import Ruler
from statusline_theme.render.spans import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.hosts.base import Host


def canvas_for(theme: dict[str, Any], fields: dict[str, Any], settings: dict[str, Any]) -> Canvas:
    return Canvas(theme, fields, Ruler(settings["ambiguous_width"]), color_depth(settings), settings["link_hosts"])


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
