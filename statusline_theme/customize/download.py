"""Downloads a theme, within limits on size, time and redirects."""

import re
import urllib.error
import urllib.request
from http.client import HTTPException, HTTPMessage
from typing import IO
from urllib.parse import urlsplit

from statusline_theme import limits
from statusline_theme.errors import UserError
from statusline_theme.system.deadline import Late, within

SECONDS = 10
REDIRECTS = 3


class _HttpsRedirectHandler(urllib.request.HTTPRedirectHandler):
    """Follows only a few redirects, and only to https addresses."""

    def __init__(self) -> None:
        self._followed = 0

    def redirect_request(
        self, req: urllib.request.Request, fp: IO[bytes], code: int, msg: str, headers: HTTPMessage, newurl: str
    ) -> urllib.request.Request | None:
        """Follow a redirect, or raise UserError if it is not to https or there have been too many."""
        self._followed += 1
        if self._followed > REDIRECTS:
            raise UserError(f"the address redirects more than {REDIRECTS} times")
        _require_https(newurl)
        fp.close()  # urllib would read a redirect's whole body, however long.
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def raw_address(url: str) -> str:
    """Return the address of the file that a GitHub page or a gist shows. Any other address stays as it is."""
    if page := re.match(r"https://(?:www\.)?github\.com/([^/]+/[^/]+)/(?:blob|raw)/([^?#]+)", url):
        return f"https://raw.githubusercontent.com/{page[1]}/{page[2]}"
    if gist := re.fullmatch(r"https://gist\.github\.com/([^/]+/[0-9a-f]+)/?(?:[?#].*)?", url):
        return f"https://gist.githubusercontent.com/{gist[1]}/raw"
    return url


def download(url: str) -> bytes:
    """Return the theme file at an https address, or raise UserError. Reading stops just past the size limit."""

    def read() -> bytes:
        """Fetch the file, up to one byte past the size limit. Raise UserError if it is cut short."""
        request = urllib.request.Request(raw_address(url), headers={"User-Agent": "statusline-theme"})
        with urllib.request.build_opener(_HttpsRedirectHandler()).open(request, timeout=SECONDS) as response:
            data: bytes = response.read(limits.THEME_BYTES + 1)
            if len(data) <= limits.THEME_BYTES and response.length:
                raise UserError("the download was cut short")
            return data

    try:
        _require_https(url)
        data = within(SECONDS, read)
    except Late:
        raise UserError(f"the download took more than {SECONDS} s") from None
    except urllib.error.HTTPError as error:
        raise UserError(f"the server answered {error.code} {error.reason}") from None
    except (HTTPException, OSError, ValueError) as error:
        raise UserError(f"cannot download {url}: {getattr(error, 'reason', error)}") from None
    if data.lstrip()[:1] == b"<":
        raise UserError("that address is a web page, not a theme file; use the address of the raw file")
    return data


def _require_https(url: str) -> None:
    """Raise UserError unless the address is https."""
    if urlsplit(url).scheme != "https":
        raise UserError(f"only https addresses are fetched, not {url}")
