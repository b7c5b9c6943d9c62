"""What kind of thing a tool does, and to what. A target holds no argument or NAME=value, which is where secrets are."""

from collections.abc import Iterator

from statusline_theme.hosts.fields.paths import last_part
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.values import Value

# Every host's names for its tools, in lower case and without underscores.
_KINDS = {
    "read": "read view readfile readmanyfiles notebookread",
    "edit": "edit multiedit write notebookedit create applypatch strreplaceeditor writefile replace patch",
    "search": "grep rg glob ls grepsearch searchfilecontent listdirectory find list",
    "shell": "bash powershell shell runshellcommand",
    "web": "webfetch websearch",
    "agent": "agent task subagent",
}
_JS_COMMANDS = "add audit build ci dev exec install lint publish remove run start test update"
# Only these words are shown after their program, since any other might be a secret.
_SUBCOMMANDS = {
    "git": "add bisect blame branch checkout cherry-pick clone commit diff fetch grep log merge mv pull push rebase "
    "reset restore revert rm show stash status switch tag worktree",
    "gh": "api issue pr release repo run workflow",
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), _JS_COMMANDS),
    "cargo": "add bench build check clippy doc fmt install run test",
    "go": "build fmt generate get install mod run test vet",
    "docker": "build compose exec logs ps pull push run",
    "kubectl": "apply delete describe exec get logs rollout",
    "uv": "add build lock pip run sync tool",
    "pip": "install list uninstall",
    "make": "build check clean install lint test",
    "dotnet": "build publish restore run test",
    "terraform": "apply destroy fmt init plan validate",
}
# These only prepare for the command after them.
_PREPARING_COMMANDS = ("cd", "pushd", "export", "set", "unset", "source", ".")
# These run the command that follows as their arguments.
_WRAPPERS = ("sudo", "env", "time", "nohup", "exec")
_KEYWORDS = ("if", "for", "while", "until", "case", "function")
# Shells disagree on whether these quote, escape or end a word.
_AMBIGUOUS_CHARACTERS = "\r^\u2018\u2019\u201a\u201b\u201c\u201d\u201e"
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"
_LONGEST_NAME = 80
_LONGEST_PROGRAM = 32
_LONGEST_COMMAND = 2000


def kind_of(name: str) -> str:
    """Return the `tool.kind`, such as `read` or `shell`, for any host's name of a tool."""
    plain = name.lower().replace("_", "")
    return next((kind for kind, names in _KINDS.items() if plain in names.split()), "other")


def target_of(kind: str, arguments: Value) -> str | None:
    """Return what a call works on, if that is safe to show: a file's name, a site's host, or a program."""
    given = Tree(arguments)
    if kind == "shell":
        return _program((given.text("command") or "")[:_LONGEST_COMMAND])
    if kind == "web":
        return _site(given.text("url") or "")
    if kind not in ("read", "edit", "search"):
        return None
    patch = arguments if isinstance(arguments, str) else ""
    path = given.text("file_path", "filePath", "path", "absolute_path", "notebook_path") or _patched_file(patch)
    return last_part(path)[:_LONGEST_NAME] if path and "://" not in path and "\n" not in path else None


def description_of(kind: str, arguments: Value) -> str | None:
    """Return the model's own words for what a shell command does, unless they repeat its command line.

    In any other tool, an argument of that name may be content, such as the text of an issue.
    """
    given = Tree(arguments)
    description = given.text("description")
    if kind != "shell" or not description:
        return None
    command = (given.text("command") or "").strip()
    if description in command or (" " in command and command in description):
        return None
    return description.strip().partition("\n")[0][:_LONGEST_NAME]


def _patched_file(patch: str) -> str | None:
    """Return the path of a patch's first file, from the line after `*** Begin Patch`."""
    header = patch[:4096].lstrip().partition("\n")[2].partition("\n")[0]
    return header.partition(" File: ")[2].strip() if header.startswith("*** ") else None


def _site(url: str) -> str | None:
    """Return a URL's host name, unless what looks like one might be part of a password."""
    scheme, _, rest = url.partition("://")
    authority = rest.replace("?", "/").replace("#", "/").partition("/")[0]
    host, colon, port = authority.rpartition("@")[2].lower().partition(":")
    # A password or token that holds a slash would make its first part look like the host. `/@name` is only a path.
    after = rest[len(authority) :]
    may_be_login = "@" in (after if colon or "@" in authority else after.replace("/@", ""))
    if not scheme.isalpha() or may_be_login or (colon and not port.isdecimal()) or len(host) > _LONGEST_NAME:
        return None
    is_name = ("." in host or host == "localhost") and not host.strip(f"{_NAME_CHARACTERS}.-")
    return host if is_name else None


def _program(line: str) -> str | None:
    """Return the program that a command line is there to run, such as `git push`, if that is plain."""
    for words in _commands(line):
        while words and (_is_assignment(words[0]) or _starts_with_wrapper(words)):
            del words[0]
        # In cmd, the value of a variable runs on past a `;`.
        if words[:1] == ["set"] and "=" in "".join(words):
            return None
        if words and words[0] not in _PREPARING_COMMANDS:
            return _name_of_command(words)
    return None


def _starts_with_wrapper(words: list[str]) -> bool:
    """Whether the first word, such as `sudo`, only runs the second. After an option, that cannot be told."""
    return words[0] in _WRAPPERS and len(words) > 1 and not words[1].startswith("-")


def _name_of_command(words: list[str]) -> str | None:
    """Return a command's program with any known subcommand, or None if its first word is no plain program name."""
    program = last_part(words[0])
    if "=" in words[0] or "://" in words[0] or words[0][0] == "-" or program in _KEYWORDS:
        return None
    if len(program) > _LONGEST_PROGRAM or program.lower().strip(f"{_NAME_CHARACTERS}.+-"):
        return None
    if len(words) > 1 and words[1] in _SUBCOMMANDS.get(program, "").split():
        return f"{program} {words[1]}"
    return program


def _is_assignment(word: str) -> bool:
    """Whether a word has the form NAME=value."""
    name, equals, _ = word.partition("=")
    return bool(equals) and not name.lower().strip(_NAME_CHARACTERS)


def _commands(line: str) -> Iterator[list[str]]:
    """Yield the words of each simple command, up to where only a shell could tell which word is a program."""
    words: list[str] = []
    word = ""
    quote = ""
    characters = iter(line)
    for character in characters:
        starts_substitution = character == "`" or (word[-1:] == "$" and character in "({'")
        if (starts_substitution and quote != "'") or character in _AMBIGUOUS_CHARACTERS:
            break
        if character == "\\" and quote != "'":
            escaped = next(characters, "")
            # In PowerShell a backslash escapes nothing, so shells disagree on what follows.
            if escaped in "\"'\r":
                break
            word += escaped.strip("\n")
        elif character == quote:
            quote = ""
        elif quote:
            word += character
        elif character in "'\"":
            quote = character
        elif character in "()<>":
            break
        elif character in " \t\n;&|" or (character == "#" and not word):
            if word:
                words.append(word)
            word = ""
            if character == "#":
                _skip_line(characters)
            if character not in " \t":
                yield words
                words = []
        else:
            word += character
    else:
        if word and not quote:
            words.append(word)
    yield words


def _skip_line(characters: Iterator[str]) -> None:
    """Consume the characters up to and including the next line break."""
    for character in characters:
        if character == "\n":
            return
