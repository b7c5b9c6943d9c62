"""ccstatusline's widgets for the model, the session, the folder and a link."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Kind, Widget
from statusline_theme.customize.importers.line import LeftOut, Member, Segment
from statusline_theme.customize.importers.text import literal, shown


def _model(widget: Widget) -> Segment:
    return Segment(
        "model", widget.labelled("Model: ", "{{ model.name }}", "{{ model.short }}"), description="The model"
    )


def _field(name: str, label: str, field: str, about: str, widget: Widget) -> Segment:
    priority = None if name == "effort" else 15
    return Segment(name, widget.labelled(label, shown(field)), priority=priority, description=about)


def _output_style(widget: Widget) -> Segment:
    segment = _field("output_style", "Style: ", "session.output_style", "The output style", widget)
    segment.when = "session.output_style != 'default'" * widget.hides("default-value")
    return segment


def _session_name(widget: Widget) -> Segment:
    forms = widget.labelled("Session: ", "{{ session.name }}", "{{ session.name | shorten(16) }}")
    return Segment("session", forms, description="The session's name")


def _session_id(widget: Widget) -> Segment:
    forms = widget.labelled("Session ID: ", "{{ session.id }}", "{{ session.id[:8] }}")
    return Segment("session_id", forms, priority=15, description="The session's id")


def _clock(widget: Widget) -> Segment:
    time = "{{ '<1m' if session.duration < 60 else session.duration | in_units('hr m') }}"
    return Segment(
        "duration",
        widget.labelled("Session: ", time, "{{ session.duration | in_units('hm') }}"),
        when="session.duration >= 60" * widget.hides("zero"),
        description="Time since the session began",
    )


def _cost(widget: Widget) -> Segment:
    forms = widget.labelled("Cost: ", widget.money("cost.usd"))
    return Segment("cost", forms, when="cost.usd >= 0.005" * widget.hides("zero"), description="The session's cost")


def _folder(widget: Widget) -> Segment:
    path = "dir.short" if widget.is_on("abbreviateHome") else "dir.path"
    if widget.is_on("fishStyle"):
        forms = ["{{ dir.short | fish }}"]
    elif parts := widget.metadata.count("segments"):
        home = "{{ '~/' if dir.short.startswith('~') }}" * (path == "dir.short")
        tail = f"{path} | path({parts})"
        is_cut = f"{path} | path({parts + 1}) != {tail} and {tail} != {path}"
        forms = [f"{{% if {is_cut} %}}{home}.../{shown(tail)}{{% else %}}{shown(path)}{{% endif %}}"]
    else:
        forms = [shown(path), "{{ dir.short }}", "{{ dir.short | fish }}"]
    label, prefix = "" if widget.is_raw else "cwd: ", literal(widget.prefix(""))
    forms = [label + forms[0], *forms, "{{ dir.name | shorten(16) }}"]
    return Segment("path", [prefix + form for form in forms], description="The working folder")


def _vim(widget: Widget) -> Segment:
    icon, letter = "\ue62b" if widget.is_on("nerdFont") else "v", "{{ session.vim[:1] }}"
    formats = {"icon-letter": f"{icon} {letter}", "icon": icon, "letter": letter, "word": "{{ session.vim }}"}
    text = formats.get(widget.metadata.string("format"), f"{icon}-{letter}")
    return Segment("vim", [text], when="session.vim" * (text == icon), description="The vim mode")


def _compactions(widget: Widget) -> Member:
    if widget.metadata.string("metric") in ("auto", "manual", "unknown", "reclaimed"):
        return LeftOut(widget.type, "Compactions are counted, but not by their cause or by the tokens that they freed.")
    if widget.is_on("showTriggers") or widget.is_on("showReclaimed"):
        widget.notes.append("Compactions show without their causes and the tokens that they freed.")
    icon = "\uf021 " if widget.is_on("nerdFont") else "↻ "
    label = {"text-and-number": "Compactions: ", "number": ""}.get(widget.metadata.string("format"), icon)
    return Segment(
        "compactions",
        [label + "{{ session.compactions }}"],
        when="session.compactions" * widget.hides("zero"),
        priority=25,
        description="Times that the context was compacted",
    )


def _link(widget: Widget) -> Segment:
    url = widget.metadata.string("url").strip()
    is_link = url.startswith("https://")
    if url and not is_link:
        widget.notes.append("A link that is not an https:// address shows as text.")
    text = literal(widget.metadata.string("text").strip() or url or "no url")
    return Segment("link", widget.labelled("🔗 ", text), link=literal(url) * is_link, priority=15, description="A link")


KINDS = {
    "model": Kind("cyan", _model),
    "thinking-effort": Kind("magenta", partial(_field, "effort", "Thinking: ", "model.effort", "The reasoning effort")),
    "output-style": Kind("cyan", _output_style),
    "version": Kind("", partial(_field, "version", "v", "host.version", "The host's version")),
    "session-name": Kind("cyan", _session_name),
    "claude-session-id": Kind("cyan", _session_id),
    "session-clock": Kind("yellow", _clock),
    "session-cost": Kind("green", _cost),
    "current-working-dir": Kind("blue", _folder),
    "terminal-width": Kind("", partial(_field, "width", "Term: ", "width", "The cells that the row may use")),
    "vim-mode": Kind("green", _vim),
    "compaction-counter": Kind("yellow", _compactions),
    "link": Kind("cyan", _link),
}
