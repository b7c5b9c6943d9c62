"""Nested plain data, read by dotted paths so that a value of the wrong type costs only itself."""

from statusline_theme.values import Facts, Value

_LARGEST_NUMBER = 1e15


class Tree:
    """A table of nested data, with a reader for each type of value.

    Each reader takes a dotted path, and gives None or an empty result for whatever is missing, null or nonsense.
    """

    def __init__(self, data: Value) -> None:
        self.data: dict[str, Value] = data if isinstance(data, dict) else {}

    def get(self, path: str) -> Value:
        """Return the value at a dotted path, of whatever type, or None if there is none."""
        value: Value = self.data
        for key in path.split("."):
            if not isinstance(value, dict):
                return None
            value = value.get(key)
        return value

    def has(self, path: str) -> bool:
        """Whether the key at a path is there, even as null."""
        table, _, key = path.rpartition(".")
        return key in (self.table(table) if table else self.data)

    def table(self, path: str) -> dict[str, Value]:
        """Return the table at a path, or an empty one."""
        value = self.get(path)
        return value if isinstance(value, dict) else {}

    def items(self, path: str) -> list[Value]:
        """Return the list at a path, or an empty one."""
        value = self.get(path)
        return value if isinstance(value, list) else []

    def text(self, *paths: str) -> str | None:
        """Return the text at the first of these paths where it is not blank, or None."""
        for path in paths:
            value = self.get(path)
            if isinstance(value, str) and value.strip():
                return value
        return None

    def flag(self, path: str) -> bool | None:
        """Return the boolean at a path, or None."""
        value = self.get(path)
        return value if isinstance(value, bool) else None

    def number(self, path: str, scale: float = 1, most: float = _LARGEST_NUMBER) -> float | None:
        """Return the number at a path times `scale`, or None unless it is from 0 to `most`."""
        value = self.get(path)
        if isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value <= most:
            return value * scale
        return None

    def count(self, path: str) -> int | None:
        """Return the number at a path without its fraction, or None if it is missing or negative."""
        value = self.number(path)
        return None if value is None else int(value)


class Fields(Tree):
    """What templates read: the same names whichever host sent the payload. What is unknown is left out."""

    def update(self, facts: Facts) -> None:
        """Set fields by their dotted names. None or an empty list removes a field, and its group if it was the last."""
        for name, value in facts.items():
            group_name, _, key = name.partition(".")
            group = self.data.get(group_name)
            if value is None or value == []:
                if isinstance(group, dict):
                    removed = group.pop(key, None)
                    if removed is not None and not group:
                        del self.data[group_name]
            elif isinstance(group, dict):
                group[key] = value
            else:
                self.data[group_name] = {key: value} if key else value
