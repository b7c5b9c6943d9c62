"""The model, the folder and git. Each function gives nothing if the config does not ask for it."""

from dataclasses import replace

from statusline_theme.customize.importers.claude_hud.settings import Settings, table_with_path_levels
from statusline_theme.customize.importers.line import Entry, LeftOut, Member, Segment
from statusline_theme.customize.importers.text import literal, shown

_EFFORT_SYMBOL = "{'low': '○', 'medium': '◔', 'high': '◑', 'xhigh': '◕', 'max': '●'}[model.effort]"
_EFFORT_TEXT = "{{ ' ' ~ model.effort if model.effort }}"
# By `effortFormat`. A level that has no symbol shows as text.
_EFFORTS = {
    "full": shown(f"(' ' ~ {_EFFORT_SYMBOL}) | default('')") + _EFFORT_TEXT,
    "symbol": shown(f"' ' ~ {_EFFORT_SYMBOL} | default(model.effort) if model.effort"),
    "text": _EFFORT_TEXT,
}
# By `modelFormat`. Only the longest keeps an ending such as "(1M context)".
_MODEL_NAMES = {
    "full": "{{ model.label if 'context)' in model.label else model.name }}",
    "compact": "{{ model.name }}",
    "short": "{{ model.short }}",
}
_MOST_FOLDERS, _MOST_FILES = 5, 6


def model(settings: Settings) -> list[Member]:
    if not settings.shows(
        "Model", True, options=("model*", "*Provider", "providerName", "*EffortLevel", "effortFormat")
    ):
        return []
    display = settings.display
    own, provider = literal(display.string("modelOverride")), display.string("providerName").strip()
    name = _MODEL_NAMES[display.choice("modelFormat", _MODEL_NAMES, "full")]
    effort = _EFFORTS[display.choice("effortFormat", _EFFORTS, "full")]
    before = literal(f"{provider} | ") if provider and settings.shows("Provider") else ""
    forms = [
        f"[{before}{own or name}{effort if settings.shows('EffortLevel') else ''}]",
        f"[{own or '{{ model.short | shorten(20) }}'}]",
    ]
    members: list[Member] = [Segment("model", [*dict.fromkeys(forms)], style=settings.style("model"))]
    if settings.shows("Provider") and not provider:
        members.append(LeftOut("showProvider", "the host does not send its provider"))
    if display.choice("modelSource", ("stdin", "auto", "transcript"), "stdin") != "stdin" and not own:
        members.append(LeftOut("modelSource", "the model is the one that the host names, even behind a proxy"))
    return members


def project(settings: Settings) -> list[Entry]:
    members: list[Member] = []
    longest = _long_path(settings)
    if settings.shows("Project", True):
        forms = [*longest, "{{ dir.name | shorten(40) }}", "{{ dir.name | shorten(16) }}"]
        members.append(Segment("dir", forms, style=settings.style("project")))
    if not settings.is_compact and _shows_folders(settings, "inline"):
        members.append(_folders("{{ '+' ~ folder | path | trim('/') | shorten(24) }}{{ ' ' if not loop.last }}"))
    repository = _repository(settings)
    if settings.git.choice("branchOverflow", ("truncate", "wrap"), "truncate") == "wrap":
        return [members, repository]
    return [[*members, *repository]]


def _long_path(settings: Settings) -> list[str]:
    """The form that `pathLevels` asks for, if that is more than the folder's name."""
    table = table_with_path_levels(settings.config)
    if table.peek("pathLevels") == "full":
        table.ignore("pathLevels")
        return ["{{ dir.path }}"]
    levels = table.count("pathLevels")
    return [shown(f"dir.path | path({levels})")] if levels in (2, 3) else []


def _repository(settings: Settings) -> list[Member]:
    jj = settings.config.part("jjStatus")
    jj.ignore("showDirty", "showConflicts")
    shows_jj, shows_git = jj.is_on("enabled"), settings.git.is_on("enabled", True)
    if not shows_git and not shows_jj:
        return []
    segment = _git(settings, "('jj:(' if git.kind == 'jj' else 'git:(')" if shows_jj else "'git:('")
    members: list[Member] = [segment if shows_git else replace(segment, when="git.kind == 'jj'")]
    if shows_jj and (jj.is_on("showDirty", True) or jj.is_on("showConflicts", True)):
        members.append(LeftOut("jj's changes and conflicts", "they need a snapshot, so we read only the bookmark"))
    if shows_git and settings.git.is_on("showWorktree"):
        members.append(Segment("worktree", ["⎇ {{ git.worktree | shorten(40) }}"], style=settings.style("git")))
    return members


def added_folders(settings: Settings) -> list[Entry]:
    if not _shows_folders(settings, "line"):
        return []
    return [_folders("{{ folder | path | trim('/') | shorten(24) }}{{ ', ' if not loop.last }}", "Added dirs: ")]


def _shows_folders(settings: Settings, layout: str) -> bool:
    chosen = settings.display.choice("addedDirsLayout", ("inline", "line"), "inline")
    return settings.shows("AddedDirs", True) and chosen == layout


def _folders(each: str, title: str = "") -> Segment:
    more = shown(f"' +%d more' % (dir.added | length - {_MOST_FOLDERS}) if dir.added | length > {_MOST_FOLDERS}")
    whole = f"{title}{{% for folder in dir.added[:{_MOST_FOLDERS}] %}}{each}{{% endfor %}}{more}"
    forms = [whole, title + "+{{ dir.added | length }}"]
    return Segment("added_dirs", forms, style="dim", when="dir.added", priority=25, description="Added folders")


def _git(settings: Settings, title: str) -> Segment:
    """`title` is an expression for the text before the branch."""
    options = settings.git
    options.ignore("push*Threshold")  # they only colour the count that `showAheadBehind` adds
    opening, closing = (shown(f"{text} | style('{settings.style('git')}')") for text in (title, "')'"))
    # A tree whose state is unknown must not look clean.
    state = "{{ '*' if git.dirty else icons.unchecked if git.stale }}" * options.is_on("showDirty", True)
    details = _distance(settings) if options.is_on("showAheadBehind") else ""
    if options.is_on("showFileStats"):
        details += _file_counts() if settings.is_compact else _line_counts()
    forms = [
        f"{opening}{shown('git.branch | shorten(40)')}{state}{details}{closing}",
        f"{opening}{shown('git.branch | shorten(16)')}{state}{closing}",
    ]
    link = "" if settings.is_compact else "{{ git.url }}/tree/{{ git.branch | urlencode }}"
    return Segment("git", forms, style=settings.style("gitBranch"), link=link)


def _distance(settings: Settings) -> str:
    limits = {"critical": "pushCriticalThreshold", "warning": "pushWarningThreshold"}
    styles = [
        f"'{settings.style(level)}' if git.ahead >= {limit}"
        for level, key in limits.items()
        if (limit := settings.git.count(key)) and not settings.is_compact
    ]
    ahead = f"(' ↑' ~ git.ahead) | style({' else '.join(styles)})" if styles else "' ↑' ~ git.ahead"
    return shown(f"{ahead} if git.ahead") + "{{ ' ↓' ~ git.behind if git.behind }}"


def _file_counts() -> str:
    return (
        "{% set edited = git.changed - git.added - git.deleted %}{{ ' !' ~ edited if edited }}"
        "{{ ' +' ~ git.added if git.added }}{{ ' ✘' ~ git.deleted if git.deleted }}"
        "{{ ' ?' ~ git.untracked if git.untracked }}"
    )


def _line_counts(of: str = "git", opening: str = " [", closing: str = "]", style: str = "text") -> str:
    added, removed = f"{of}.insertions", f"{of}.deletions"
    parts = [
        f"'{opening}' | style('{style}')",
        f"('+' ~ {added}) | style('green') if {added}",
        f"' ' if {added} and {removed}",
        f"('-' ~ {removed}) | style('red') if {removed}",
        f"'{closing}' | style('{style}')",
    ]
    return f"{{% if {added} or {removed} %}}{''.join(map(shown, parts))}{{% endif %}}"


def changed_files(settings: Settings) -> list[Entry]:
    if not settings.git.is_on("showFileStats") or not settings.git.is_on("enabled", True):
        return []
    name = "{{ {'added': '+', 'deleted': '-'}[item.status] | default('~') }}{{ item.name | shorten(40, 'middle') }}"
    files = Segment(
        "files",
        [name + _line_counts("item", "(", ")", "dim text"), name],
        each=f"git.files[:{_MOST_FILES}]",
        style="yellow",
        rules=[("item.status == 'added'", "green"), ("item.status == 'deleted'", "red")],
        joiner="  ",
    )
    others = [
        ("more_files", f"+{shown(f'git.changed - {_MOST_FILES}')} more", f"git.changed > {_MOST_FILES}", "Other files"),
        ("untracked", "?{{ git.untracked }}", "git.untracked", "Untracked files"),
    ]
    counts = [
        Segment(key, [text], style="dim", when=when, joiner="  ", priority=15, description=about)
        for key, text, when, about in others
    ]
    return [[files, *counts]]
