"""A repository's web address, from the remote in its config."""

from statusline_theme.hosts.fields.remotes import FORGES, Remote
from statusline_theme.system import files


def remote_fields(config: str, home: str) -> dict[str, str | None]:
    """Return the owner, name and web address of the remote in the git config file at this path."""
    remote = Remote(_address(config))
    if remote.scheme not in ("https", "http") and remote.host not in FORGES:
        remote.host = _real_host(remote.host, home) or remote.host
    found = {f"git.{key}": value for key, value in remote.fields().items()}
    # The host may have sent an address that we decline to guess.
    return {"git.url": None, **found} if found else {}


def _lines(path: str) -> list[str]:
    """Return the lines of a text file, or none if it cannot be read."""
    return (files.read(path, 1 << 20, follow=True) or b"").decode(errors="replace").splitlines()


def _address(config: str) -> str:
    """Return the address of `origin` in a git config file, or else that of its first remote."""
    addresses: dict[str, str] = {}
    remote = None
    for line in _lines(config):
        key, _, value = line.strip().partition("=")
        if key.startswith("["):
            remote = key.split('"')[1] if key.lower().startswith('[remote "') else None
        elif remote and key.strip().lower() == "url" and value.split():
            addresses.setdefault(remote, value.split()[0].strip('"'))
    return addresses.get("origin") or next(iter(addresses.values()), "")


def _real_host(alias: str, home: str) -> str | None:
    """Return the `HostName` that the user's ssh config gives to this alias, if any."""
    applies = False
    for line in _lines(f"{home}/.ssh/config"):
        keyword, *values = line.lower().replace("=", " ").replace('"', "").split() or [""]
        if keyword in ("host", "match"):
            applies = keyword == "host" and alias in values
        elif applies and keyword == "hostname" and values:
            return values[0].replace("%h", alias)
    return None
