"""The model, the folder and git. Each function gives nothing if the config does not ask for it."""

from statusline_theme.importers.claude_hud.settings import Settings
from statusline_theme.importers.line import Entry, LeftOut, Member, Segment
from statusline_theme.importers.text import literal, shown

_EFFORT = (
    "{{ (' ' ~ {'low': '○', 'medium': '◔', 'high': '◑', 'xhigh': '◕', 'max': '●'}[model.effort]) | default('') }}"
    "{{ ' ' ~ model.effort if model.effort }}"
)
# By `modelFormat`. Only the longest keeps an ending such as "(1M context)".
_MODEL_NAMES = {
    "full": "{{ model.label if 'context)' in model.label else model.name }}",
    "compact": "{{ model.name }}",
    "short": "{{ model.short }}",
}
_MOST_FOLDERS, _MOST_FILES = 5, 6


def model(settings: Settings) -> list[Member]:
    if not settings.shows("Model", True):
        return []
    display = settings.display
    own, provider = literal(display.string("modelOverride")), display.string("providerName").strip()
    name = own or _MODEL_NAMES[display.choice("modelFormat", _MODEL_NAMES, "full")]
    before = literal(f"{provider} | ") if provider and settings.shows("Provider") else ""
    forms = [
        f"[{before}{name}{_EFFORT * settings.shows('EffortLevel')}]",
        f"[{own or '{{ model.short | shorten(20) }}'}]",
    ]
    members: list[Member] = [Segment("model", [*dict.fromkeys(forms)], style=settings.style("model"))]
    if settings.shows("Provider") and not provider:
        members.append(LeftOut("showProvider", "the host does not send its provider"))
    return members


def project(settings: Settings) -> list[Entry]:
    members: list[Member] = []
    if settings.shows("Project", True):
        levels = settings.config.count("pathLevels")
        forms = [shown(f"dir.path | path({levels})")] if levels in (2, 3) else []
        forms += ["{{ dir.name | shorten(40) }}", "{{ dir.name | shorten(16) }}"]
        members.append(Segment("dir", forms, style=settings.style("project")))
    if not settings.is_compact and _shows_folders(settings, "inline"):
        members.append(_folders("{{ '+' ~ folder | path | trim('/') | shorten(24) }}{{ ' ' if not loop.last }}"))
    git = [_git(settings)] if settings.git.is_on("enabled", True) else []
    return [members, *git] if settings.git.string("branchOverflow") == "wrap" else [[*members, *git]]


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


def _git(settings: Settings) -> Segment:
    options = settings.git
    opening, closing = (shown(f"'{text}' | style('{settings.style('git')}')") for text in ("git:(", ")"))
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
