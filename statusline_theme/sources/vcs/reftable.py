"""Looks up a reference in git's reftable format (https://git-scm.com/docs/reftable), so that no git has to start."""

from collections.abc import Iterator

from statusline_theme.system import files

_SYMBOLIC = 3
_MOST_TABLES = 64
# Names are sorted, so HEAD and its like are at a table's start.
_START_BYTES, _MOST_BYTES = 1 << 16, 1 << 22


def look_up(folder: str, name: str) -> str:
    """What a file of that name would hold: an id, or `ref: ` and another name. Empty if there is none."""
    wanted = name.encode()
    tables = (files.read(f"{folder}/reftable/tables.list", _START_BYTES) or b"").decode(errors="replace").split()
    for table in reversed(tables[-_MOST_TABLES:]):
        data = files.read(f"{folder}/reftable/{table}", _MOST_BYTES if "/" in name else _START_BYTES)
        try:
            found, value = next((record for record in _records(data or b"") if record[0] >= wanted), (b"", ""))
        except IndexError:  # damaged, or just compacted away; an older table would give an old value
            return ""
        if found == wanted:
            return value
    return ""


def _records(data: bytes) -> Iterator[tuple[bytes, str]]:
    at, id_bytes = (24, 20) if data[4] == 1 else (28, 32 if data[24:28] == b"s256" else 20)
    block = 0

    def number() -> int:
        nonlocal at
        value = -1
        for _ in range(10):
            value, at = (value + 1) << 7 | data[at] & 127, at + 1
            if data[at - 1] < 128:
                break
        return value

    def take(size: int) -> bytes:
        nonlocal at
        at += size
        return data[at - size : at]

    while data[at] == ord("r"):
        end = block + int.from_bytes(take(4)[1:])
        name, restarts = b"", int.from_bytes(data[end - 2 : end])
        while at < end - 2 - 3 * restarts:
            shared, (length, kind) = number(), divmod(number(), 8)
            name = (name[:shared] + take(length))[:4096]
            number()  # when it was updated
            if kind == _SYMBOLIC:
                yield name, "ref: " + take(number())[:4096].decode(errors="replace")
            else:
                yield name, take(kind * id_bytes)[:id_bytes].hex()
        at = max(at, end)
        while data[at] == 0:
            at += 1
        block = at
