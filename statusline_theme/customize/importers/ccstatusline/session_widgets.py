"""Converts ccstatusline's widgets for the model, the session, the folder and a link."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Widget, WidgetType
from statusline_theme.customize.importers.line import LeftOut, Member, Segment
from statusline_theme.customize.importers.templates import SHORT_FOLDER_NAME
from statusline_theme.customize.importers.text import as_template, literal


def _model(widget: Widget) -> Segment:
    """Convert the widget that shows the model's name."""
    return Segment(
        "model", widget.labelled("Model: ", "{{ model.name }}", "{{ model.short }}"), description="The model"
    )


def _field(name: str, label: str, field: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows only a label and one field."""
    priority = None if name == "effort" else 15
    return Segment(name, widget.labelled(label, as_template(field)), priority=priority, description=description)


def _output_style(widget: Widget) -> Segment:
    """Convert the widget that shows the output style."""
    segment = _field("output_style", "Style: ", "session.output_style", "The output style", widget)
    segment.when = widget.condition_if_hidden("default-value", "session.output_style != 'default'")
    return segment


def _session_name(widget: Widget) -> Segment:
    """Convert the widget that shows the session's name."""
    forms = widget.labelled("Session: ", "{{ session.name }}", "{{ session.name | shorten(16) }}")
    return Segment("session", forms, description="The session's name")


def _session_id(widget: Widget) -> Segment:
    """Convert the widget that shows the session's id."""
    forms = widget.labelled("Session ID: ", "{{ session.id }}", "{{ session.id[:8] }}")
    return Segment("session_id", forms, priority=15, description="The session's id")


def _clock(widget: Widget) -> Segment:
    """Convert the widget that shows the time since the session began."""
    time = "{{ '<1m' if session.duration < 60 else session.duration | in_units('hr m') }}"
    return Segment(
        "duration",
        widget.labelled("Session: ", time, "{{ session.duration | in_units('hm') }}"),
        when=widget.condition_if_hidden("zero", "session.duration >= 60"),
        description="Time since the session began",
    )


def _cost(widget: Widget) -> Segment:
    """Convert the widget that shows the session's cost."""
    forms = widget.labelled("Cost: ", widget.money("cost.usd"))
    when = widget.condition_if_hidden("zero", "cost.usd >= 0.005")
    return Segment("cost", forms, when=when, description="The session's cost")


def _folder(widget: Widget) -> Segment:
    """Convert the widget that shows the working folder's path."""
    path = "dir.short" if widget.is_on("abbreviateHome") else "dir.path"
    if widget.is_on("fishStyle"):
        forms = ["{{ dir.short | fish }}"]
    elif levels := widget.metadata.count("segments"):
        forms = [_path_tail(path, levels)]
    else:
        forms = [as_template(path), "{{ dir.short }}", "{{ dir.short | fish }}"]
    forms = [widget.unless_raw("cwd: ") + forms[0], *forms, SHORT_FOLDER_NAME]
    prefix = literal(widget.prefix(""))
    return Segment("path", [prefix + form for form in forms], description="The working folder")


def _path_tail(path: str, levels: int) -> str:
    """Return a template for the last `levels` folders of the field `path`, after `.../` if any were cut off."""
    home = "{{ '~/' if dir.short.startswith('~') }}" if path == "dir.short" else ""
    tail = f"{path} | path({levels})"
    is_cut = f"{path} | path({levels + 1}) != {tail} and {tail} != {path}"
    return f"{{% if {is_cut} %}}{home}.../{as_template(tail)}{{% else %}}{as_template(path)}{{% endif %}}"


def _vim(widget: Widget) -> Segment:
    """Convert the widget that shows the vim mode."""
    icon = "\ue62b" if widget.is_on("nerdFont") else "v"
    letter = "{{ session.vim[:1] }}"
    formats = {"icon-letter": f"{icon} {letter}", "icon": icon, "letter": letter, "word": "{{ session.vim }}"}
    text = formats.get(widget.metadata.string("format"), f"{icon}-{letter}")
    return Segment("vim", [text], when="session.vim" if text == icon else "", description="The vim mode")


def _compactions(widget: Widget) -> Member:
    """Convert the widget that counts how often the context was compacted."""
    if widget.metadata.string("metric") in ("auto", "manual", "unknown", "reclaimed"):
        return LeftOut(widget.type, "Compactions are counted, but not by their cause or by the tokens that they freed.")
    if widget.is_on("showTriggers") or widget.is_on("showReclaimed"):
        widget.notes.append("Compactions show without their causes and the tokens that they freed.")
    icon = "\uf021 " if widget.is_on("nerdFont") else "↻ "
    label = {"text-and-number": "Compactions: ", "number": ""}.get(widget.metadata.string("format"), icon)
    return Segment(
        "compactions",
        [label + "{{ session.compactions }}"],
        when=widget.condition_if_hidden("zero", "session.compactions"),
        priority=25,
        description="Times that the context was compacted",
    )


def _link(widget: Widget) -> Segment:
    """Convert the widget that shows a link of the user's."""
    url = widget.metadata.string("url").strip()
    is_link = url.startswith("https://")
    if url and not is_link:
        widget.notes.append("A link that is not an https:// address shows as text.")
    text = literal(widget.metadata.string("text").strip() or url or "no url")
    link = literal(url) if is_link else ""
    return Segment("link", widget.labelled("🔗 ", text), link=link, priority=15, description="A link")


WIDGET_TYPES = {
    "model": WidgetType("cyan", _model),
    "thinking-effort": WidgetType(
        "magenta", partial(_field, "effort", "Thinking: ", "model.effort", "The reasoning effort")
    ),
    "output-style": WidgetType("cyan", _output_style),
    "version": WidgetType("", partial(_field, "version", "v", "host.version", "The host's version")),
    "session-name": WidgetType("cyan", _session_name),
    "claude-session-id": WidgetType("cyan", _session_id),
    "session-clock": WidgetType("yellow", _clock),
    "session-cost": WidgetType("green", _cost),
    "current-working-dir": WidgetType("blue", _folder),
    "terminal-width": WidgetType("", partial(_field, "width", "Term: ", "width", "The cells that the row may use")),
    "vim-mode": WidgetType("green", _vim),
    "compaction-counter": WidgetType("yellow", _compactions),
    "link": WidgetType("cyan", _link),
}
