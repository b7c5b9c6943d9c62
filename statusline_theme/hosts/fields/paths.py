"""Folder names, for Unix and Windows paths on any system."""


def is_windows_path(path: str) -> bool:
    return (path[1:2] == ":" and path[0].isalpha()) or path.startswith("\\\\")


def from_uri(path: str) -> str:
    if not path.startswith("file://"):
        return path
    first, *escaped = path[7:].removeprefix("localhost").split("%")
    try:
        data = b"".join([bytes.fromhex(part[:2]) + part[2:].encode() for part in escaped])
        path = first + data.decode()
    except ValueError:
        path = path[7:]
    return path[1:] if is_windows_path(path[1:]) else path


def last_part(path: str) -> str:
    slashed = path.replace("\\", "/") if is_windows_path(path) else path
    return slashed.rstrip("/").rpartition("/")[2] or path


def is_inside(path: str, folder: str) -> bool:
    """True for the folder itself, too."""

    def comparable(text: str) -> str:
        return (text.replace("\\", "/").lower() if is_windows_path(text) else text).rstrip("/") + "/"

    return comparable(path).startswith(comparable(folder))


def with_tilde(path: str, home: str) -> str:
    home = home.rstrip("/\\")
    return "~" + path[len(home) :] if home and is_inside(path, home) else path
