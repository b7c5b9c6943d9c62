"""Shortens and compares folders' paths as text, so that Unix and Windows paths both work on any system."""


def is_windows_path(path: str) -> bool:
    """Whether a path starts with a drive letter or is a network path."""
    return (path[1:2] == ":" and path[0].isalpha()) or path.startswith("\\\\")


def from_uri(path: str) -> str:
    """Return the path that a `file://` URI names. Any other text is returned as it is."""
    if not path.startswith("file://"):
        return path
    encoded = path.removeprefix("file://")
    first, *escaped = encoded.removeprefix("localhost").split("%")
    try:
        data = b"".join([bytes.fromhex(part[:2]) + part[2:].encode() for part in escaped])
        path = first + data.decode()
    except ValueError:
        path = encoded
    # A URI has a slash before the drive letter, as in `file:///C:/code`.
    return path[1:] if is_windows_path(path[1:]) else path


def last_part(path: str) -> str:
    """Return the last name in a path, or the path itself if it is the root."""
    slashed = path.replace("\\", "/") if is_windows_path(path) else path
    return slashed.rstrip("/").rpartition("/")[2] or path


def is_inside(path: str, folder: str) -> bool:
    """Whether a path is the folder or lies below it."""
    return _comparable(path).startswith(_comparable(folder))


def _comparable(path: str) -> str:
    """Return a path with one slash at its end and, if it is a Windows path, in lower case and with slashes."""
    if is_windows_path(path):
        path = path.replace("\\", "/").lower()
    return path.rstrip("/") + "/"


def with_tilde(path: str, home: str) -> str:
    """Return a path with `~` in place of the home folder, if it lies there."""
    home = home.rstrip("/\\")
    return "~" + path[len(home) :] if home and is_inside(path, home) else path
