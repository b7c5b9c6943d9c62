"""Looks up a reference in git's reftable format (https://git-scm.com/docs/reftable), so that no git has to start."""

from collections.abc import Iterator

from statusline_theme.system import files

_SYMBOLIC = 3
_MOST_TABLES = 64
# Names are sorted, so HEAD and its like are at a table's start.
_START_BYTES = 1 << 16
_MOST_BYTES = 1 << 22


def look_up(folder: str, name: str) -> str:
    """Return what a reference holds: an id, or `ref: ` and another name. A missing reference gives empty text."""
    wanted = name.encode()
    tables = (files.read(f"{folder}/reftable/tables.list", _START_BYTES) or b"").decode(errors="replace").split()
    for table in reversed(tables[-_MOST_TABLES:]):
        data = files.read(f"{folder}/reftable/{table}", _MOST_BYTES if "/" in name else _START_BYTES)
        try:
            found, value = next((record for record in _records(data or b"") if record[0] >= wanted), (b"", ""))
        except IndexError:
            # The table is damaged, or was just compacted away. An older table would give an old value.
            return ""
        if found == wanted:
            return value
    return ""


def _records(data: bytes) -> Iterator[tuple[bytes, str]]:
    """Yield the name and value of each reference in one table, in order. Raises IndexError if it is cut short."""
    # The header's version decides its length, and only version 2 can name another hash function.
    if data[4] == 1:
        offset = 24
        id_bytes = 20
    else:
        offset = 28
        id_bytes = 32 if data[24:28] == b"s256" else 20
    block_start = 0

    def take_varint() -> int:
        """Read one variable-length integer at the offset, and move past it."""
        nonlocal offset
        value = -1
        for _ in range(10):
            byte = data[offset]
            offset += 1
            value = ((value + 1) << 7) | (byte & 127)
            if byte < 128:
                break
        return value

    def take(size: int) -> bytes:
        """Read this many bytes at the offset, and move past them."""
        nonlocal offset
        offset += size
        return data[offset - size : offset]

    while data[offset] == ord("r"):
        block_end = block_start + int.from_bytes(take(4)[1:])
        # A block ends in a table of restart points, of three bytes each, and their count.
        restarts = int.from_bytes(data[block_end - 2 : block_end])
        name = b""
        while offset < block_end - 2 - 3 * restarts:
            # A name is stored as the length of the prefix that it shares with the last one, and then the rest.
            prefix_length = take_varint()
            suffix_length, kind = divmod(take_varint(), 8)
            name = (name[:prefix_length] + take(suffix_length))[:4096]
            take_varint()  # This says when the reference was updated.
            if kind == _SYMBOLIC:
                yield name, "ref: " + take(take_varint())[:4096].decode(errors="replace")
            else:
                yield name, take(kind * id_bytes)[:id_bytes].hex()
        # Zeros may pad the space before the next block.
        offset = max(offset, block_end)
        while data[offset] == 0:
            offset += 1
        block_start = offset
