"""Keeps git from running the filter programs that a repository, or any submodule of it, names."""

import os

from statusline_theme.sources.vcs.git_command import Git
from statusline_theme.system import files, programs

# A config that holds none of these cannot name a filter program. The last is a line break inside a value.
_LEADS_TO_FILTERS = (b"filter", b"include", b"lfs", b"\\n")
_LFS_PROGRAMS = ("lfs.extension.", "lfs.customtransfer.")
_LARGEST_CONFIG = 1 << 20
_LARGEST_INDEX = 1 << 24
# What `git worktree add` writes.
_USUAL_COMMONDIR = b"../..\n"
# A submodule's usual mode, as the index stores it.
_STORED_MODE = b"\0\0\xe0\0"
# The modes of plain files and links. Git takes many besides 160000 for a submodule, so any other may be one.
_FILE_MODES = ("100644 ", "100755 ", "120000 ")
_DEEPEST_SUBMODULE = 8
_USAGE_ERROR = 129


def options_against_filters(git: Git, git_folder: str | None, with_submodules: bool) -> list[str]:
    """Return the options that turn off every filter which the repository or a submodule defines.

    `git_folder` is None where only git can tell which files it reads. Git hands these options on to submodules.
    """
    options = []
    for name in sorted(_filters(git, git_folder, with_submodules, _DEEPEST_SUBMODULE)):
        if "=" in name:
            raise programs.ProgramError("the repository defines a filter that cannot be turned off")
        options += options_against_filter(name)
    return options


def options_against_filter(name: str) -> list[str]:
    """Return the options that turn off one filter, named by its config section, such as `filter.lfs`."""
    # Unfiltered, a file would differ from its stored form. `required` makes git stop instead of saying so.
    settings = ("clean=", "smudge=", "process=", "required=true")
    return [word for setting in settings for word in ("-c", f"{name}.{setting}")]


def may_have_submodules(git_folder: str | None) -> bool:
    """Whether the repository might have submodules. That is false only if its index plainly lists none."""
    if git_folder is None:
        return True
    try:
        names = os.listdir(git_folder)
    except (OSError, ValueError):
        return True
    if not files.stamp(f"{git_folder}/index"):
        return False
    index = files.read(f"{git_folder}/index", _LARGEST_INDEX)
    is_split = any(name.lower().startswith("sharedindex.") for name in names)
    return index is None or is_split or len(index) == _LARGEST_INDEX or _STORED_MODE in index


def _filters(git: Git, git_folder: str | None, with_submodules: bool, depth_left: int) -> set[str]:
    """Return the config sections of the filters that a repository defines, and its submodules if asked."""
    found = set() if git_folder and _has_no_filters(git_folder) else _defined_filters(git)
    if not with_submodules:
        return found
    for folder in _submodules(git):
        if not depth_left:
            raise programs.ProgramError(f"submodules are nested more than {_DEEPEST_SUBMODULE} deep")
        inner = _git_folder_of(folder)
        found |= _filters(git.in_submodule(folder), inner, may_have_submodules(inner), depth_left - 1)
    return found


def _submodules(git: Git) -> set[str]:
    """Return the folders of the submodules that are checked out."""
    root = git.text("rev-parse", "--show-toplevel").removesuffix("\n")
    entries = git.text("ls-files", "--stage", "--full-name", "-z", "--", ":/").split("\0")
    paths = [entry.partition("\t")[2] for entry in entries if entry and not entry.startswith(_FILE_MODES)]
    return {f"{root}/{path}" for path in paths if files.stamp(f"{root}/{path}/.git")}


def _git_folder_of(submodule: str) -> str | None:
    """Return a submodule's git folder, or None if only git can tell which it is."""
    if os.path.isdir(f"{submodule}/.git"):
        return f"{submodule}/.git"
    link = (files.read(f"{submodule}/.git", 4096) or b"").decode(errors="replace").removesuffix("\n")
    path = link.removeprefix("gitdir: ")
    # Anything odd is left to git, which might read it otherwise.
    if path == link or not (path.isascii() and path.isprintable()) or len(path) > 1024:
        return None
    return path if files.is_absolute(path) else f"{submodule}/{path}"


def _defined_filters(git: Git) -> set[str]:
    """Ask git for the filters that the repository's config defines. The user's own are left out, and stay on."""
    listing = ("config", "--list", "-z")
    try:
        entries = git.text(*listing, "--show-scope").split("\0")
        scoped = zip(entries[::2], entries[1::2], strict=False)
        settings = [setting for scope, setting in scoped if scope not in ("system", "global", "command")]
    except programs.ProgramFailedError as error:
        if error.status != _USAGE_ERROR:
            raise
        # Before 2.26, git cannot say whose a setting is.
        settings = git.text(*listing).split("\0")
    keys = [setting.partition("\n")[0] for setting in settings]
    # Only these two run when git reads a file.
    program_keys = [key for key in keys if key.startswith("filter.") and key.endswith((".clean", ".process"))]
    found = {key.rpartition(".")[0] for key in program_keys}
    # Git LFS takes each line of a value for a setting of its own.
    if any(line.startswith(_LFS_PROGRAMS) for setting in settings for line in setting.split("\n")):
        found.add("filter.lfs")
    return found


def _has_no_filters(folder: str) -> bool:
    """Whether the files in a git folder plainly define no filter.

    Any doubt gives False, since git alone knows what other files it would read.
    """
    if files.stamp(f"{folder}/config.worktree"):
        return False
    if files.stamp(f"{folder}/commondir"):
        if files.read(f"{folder}/commondir", len(_USUAL_COMMONDIR) + 1) != _USUAL_COMMONDIR:
            return False
        folder += "/../.."
    text = files.read(f"{folder}/config", _LARGEST_CONFIG)
    if text is None or len(text) >= _LARGEST_CONFIG:
        return False
    text = text.lower()
    return not any(word in text for word in _LEADS_TO_FILTERS)
