"""Decides which URLs may become links. A click must not carry the user's data to a stranger."""

from statusline_theme.drawing.spans import clean

# A link built from data may point to the host of these groups' `url`.
TRUSTED_GROUPS = ("pr", "git", "remote")

_HOST_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789.-:"
_SCHEME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789+.-"
# An address with one of these schemes is code, which a browser would run from an exported picture.
_CODE_SCHEMES = ("javascript", "vbscript", "data")
LONGEST_URL = 2000
# A theme can choose among its literal addresses by the user's data, so a click tells their site which was chosen.
FREE_ADDRESSES = 4


def host_of(url: object) -> str | None:
    """Return the host of an https URL, or None unless every browser would read it the same way."""
    if not isinstance(url, str) or url[:8].lower() != "https://":
        return None
    host = url[8:].replace("?", "/").replace("#", "/").partition("/")[0]
    if not host or not host.isascii() or host.lower().strip(_HOST_CHARACTERS):
        return None
    return host.lower().removesuffix(":443")


def percent_encoded(text: str, keep: str) -> str:
    """Return the text with `%XX` for each byte of its UTF-8 that is not among the characters to `keep`."""
    return "".join([chr(byte) if chr(byte) in keep else f"%{byte:02X}" for byte in text.encode(errors="replace")])


def tidied(url: str) -> str:
    """Return a URL without control characters, and without spaces at its ends."""
    return clean(url).strip()


def _escaped(url: str) -> str:
    """Return a tidied URL in the visible ASCII characters that an escape code may hold."""
    if url.isascii() and " " not in url:
        return url
    visible_ascii = "".join(map(chr, range(0x21, 0x7F)))
    return percent_encoded(url, keep=visible_ascii)


def own_target(url: str) -> str | None:
    """Return a URL that the user's own command printed, as it goes into an escape code, or None if it is no address.

    It needs no grant, and may have a scheme such as `file` or `vscode`.
    """
    url = tidied(url)
    scheme, colon, _ = url.lower().partition(":")
    if not colon or not scheme or scheme.strip(_SCHEME_CHARACTERS) or scheme in _CODE_SCHEMES:
        return None
    return _escaped(url) if len(url) <= LONGEST_URL else None


class LinkPolicy:
    """Allows links to trusted hosts and to a theme's first few literal addresses, and notes the hosts refused."""

    def __init__(self, trusted_hosts: set[str], literal_addresses: list[str]) -> None:
        """Set up the policy. `literal_addresses` are all that the theme holds, in order, drawn or not."""
        self.trusted_hosts = frozenset(trusted_hosts)
        self._free = [url for url in literal_addresses if host_of(url) not in trusted_hosts][:FREE_ADDRESSES]
        self.refused_hosts: set[str] = set()

    def allows(self, url: str) -> bool:
        """Whether a link may point to this URL."""
        return url in self._free or host_of(url) in self.trusted_hosts

    def target(self, url: str) -> str | None:
        """Return the URL as it goes into an escape code, or None if it may not become a link."""
        url = tidied(url)
        host = host_of(url)
        if host is None or len(url) > LONGEST_URL:
            return None
        if not self.allows(url):
            self.refused_hosts.add(host)
            return None
        return _escaped(url)
