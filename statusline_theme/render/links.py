"""Which URLs may become links. A click must not carry the user's data to a stranger."""

from __future__ import annotations

# A link built from data may point to the host of these groups' `url`.
TRUSTED_GROUPS = ("pr", "git", "remote")

_HOST_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789.-:"
_LONGEST_URL = 2000


def host_of(url: object) -> str | None:
    """The host of an https URL, if every browser would read it the same way."""
    if not isinstance(url, str) or url[:8].lower() != "https://":
        return None
    host = url[8:].replace("?", "/").replace("#", "/").partition("/")[0]
    if not host or not host.isascii() or host.lower().strip(_HOST_CHARACTERS):
        return None
    return host.lower().removesuffix(":443")


def percent_encoded(text: str, keep: str) -> str:
    return "".join([chr(byte) if chr(byte) in keep else f"%{byte:02X}" for byte in text.encode(errors="replace")])


class LinkPolicy:
    def __init__(self, trusted_hosts: set[str]) -> None:
        self._trusted_hosts = trusted_hosts
        self.refused_hosts: set[str] = set()

    def target(self, url: str, literal: bool) -> str | None:
        """The clean URL as it goes into an escape code, or None if it may not."""
        host = host_of(url)
        if host is None or len(url) > _LONGEST_URL:
            return None
        if not literal and host not in self._trusted_hosts:
            self.refused_hosts.add(host)
            return None
        if url.isascii() and " " not in url:
            return url
        return percent_encoded(url, "".join(map(chr, range(0x21, 0x7F))))
