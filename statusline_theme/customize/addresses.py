"""Tells a web address from a path, and masks the parts of an address that may be secrets."""

import re

MASK = "***"

_ADDRESS = re.compile(r"(?P<scheme>[A-Za-z][\w+.-]+://)(?:(?P<login>[^/?#]*)@)?(?P<host>[^/?#]*)(?P<path>[^?#]*)")
# A path's last part is never masked: it names the file, and so gives away no more than the added theme itself.
_FOLDER = re.compile(r"[^/]+(?=/[^/])")
# A folder counts as a token if it holds a UUID, or a long run of letters and digits with a digit in it.
_TOKEN = re.compile(r"(?=[a-z]*[0-9])[a-z0-9]{16}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
# The sites that host repositories use these parameters to name a branch or a format.
_PUBLIC_PARAMETERS = ("at", "inline", "plain", "raw", "ref", "ref_type")


def is_address(source: str) -> bool:
    """Whether a theme's source is a web address, and not a path."""
    return bool(_ADDRESS.match(source))


def without_secrets(source: str) -> str:
    """Return an address with its login, its query's values and any token in its path masked. A path stays as it is."""
    address = _ADDRESS.match(source)
    if not address:
        return source
    login = f"{MASK}@" if address["login"] else ""
    path = _FOLDER.sub(lambda folder: MASK if _TOKEN.search(folder[0]) else folder[0], address["path"])
    query = source.partition("#")[0].partition("?")[2]
    masked_query = "?" + "&".join(map(_masked_parameter, query.split("&"))) if query else ""
    return address["scheme"] + login + address["host"] + path + masked_query


def _masked_parameter(parameter: str) -> str:
    """Return one `name=value` of a query as it may be shown. Without a value, the name itself may be the secret."""
    name, _, value = parameter.partition("=")
    if name in _PUBLIC_PARAMETERS:
        return parameter
    return f"{name}={MASK}" if value.strip("=") else MASK
