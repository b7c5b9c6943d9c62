"""Downloads a theme, within limits on size, time and redirects."""

import re
import threading
import urllib.error
import urllib.request
from base64 import b64encode
from concurrent.futures import Future
from http.client import HTTPException, HTTPMessage, InvalidURL
from typing import IO
from urllib.parse import unquote_to_bytes, urlsplit

from statusline_theme import limits
from statusline_theme.customize.addresses import without_secrets
from statusline_theme.errors import UserError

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
    """Return the theme file at an https address, or raise UserError. No message holds the address's secrets."""
    outcome: Future[bytes] = Future()

    def fetch() -> None:
        """Read the file, and hand it or the error to the thread that waits."""
        try:
            outcome.set_result(_read(url))
        except Exception as error:
            outcome.set_exception(error)

    # A socket's timeout does not stop a server that drips, and an alarm reaches only the main thread.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        data = outcome.result(SECONDS)
    except TimeoutError:
        raise UserError(f"the download took more than {SECONDS} s") from None
    except urllib.error.HTTPError as error:
        raise UserError(f"the server answered {error.code} {error.reason}") from None
    except (InvalidURL, ValueError):  # Their messages quote the address.
        raise UserError(f"{without_secrets(url)} is not a valid address") from None
    except (HTTPException, OSError) as error:
        raise UserError(f"cannot download {without_secrets(url)}: {getattr(error, 'reason', error)}") from None
    if data.lstrip()[:1] == b"<":
        raise UserError("that address is a web page, not a theme file; use the address of the raw file")
    return data


def _read(url: str) -> bytes:
    """Fetch the file, up to one byte past the size limit. Raise UserError if it is cut short."""
    _require_https(url)
    with urllib.request.build_opener(_HttpsRedirectHandler()).open(_request(url), timeout=SECONDS) as response:
        data: bytes = response.read(limits.THEME_BYTES + 1)
        if len(data) <= limits.THEME_BYTES and response.length:
            raise UserError("the download was cut short")
        return data


def _request(url: str) -> urllib.request.Request:
    """Return the request for an address. A login in it becomes a header, which no redirect passes on."""
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    address = raw_address(parts._replace(netloc=host).geturl())
    request = urllib.request.Request(address, headers={"User-Agent": "statusline-theme"})
    if login:
        user, _, password = login.partition(":")
        credentials = b64encode(unquote_to_bytes(f"{user}:{password}")).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    return request


def _require_https(url: str) -> None:
    """Raise UserError unless the address is https."""
    if urlsplit(url).scheme != "https":
        raise UserError(f"only https addresses are fetched, not {without_secrets(url)}")
