"""Nested plain data, read by dotted paths so that a value of the wrong type costs only itself."""

from statusline_theme.values import Facts, Value

_LARGEST_NUMBER = 1e15


class Tree:
    """Each reader gives None for whatever is missing, null or nonsense."""

    def __init__(self, data: Value) -> None:
        self.data: dict[str, Value] = data if isinstance(data, dict) else {}

    def get(self, path: str) -> Value:
        value: Value = self.data
        for key in path.split("."):
            if not isinstance(value, dict):
                return None
            value = value.get(key)
        return value

    def has(self, path: str) -> bool:
        """Whether the key is there, even as null."""
        table, _, key = path.rpartition(".")
        return key in (self.table(table) if table else self.data)

    def table(self, path: str) -> dict[str, Value]:
        value = self.get(path)
        return value if isinstance(value, dict) else {}

    def items(self, path: str) -> list[Value]:
        value = self.get(path)
        return value if isinstance(value, list) else []

    def text(self, *paths: str) -> str | None:
        """The first that is not blank."""
        for path in paths:
            value = self.get(path)
            if isinstance(value, str) and value.strip():
                return value
        return None

    def flag(self, path: str) -> bool | None:
        value = self.get(path)
        return value if isinstance(value, bool) else None

    def number(self, path: str, scale: float = 1, most: float = _LARGEST_NUMBER) -> float | None:
        """Never negative."""
        value = self.get(path)
        if isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value <= most:
            return value * scale
        return None

    def count(self, path: str) -> int | None:
        value = self.number(path)
        return None if value is None else int(value)


class Fields(Tree):
    """What templates read: the same names whichever host sent the payload. What is unknown is left out."""

    def update(self, facts: Facts) -> None:
        """None, or an empty list, takes a field out."""
        for name, value in facts.items():
            group_name, _, key = name.partition(".")
            group = self.data.get(group_name)
            if value is None or value == []:
                if isinstance(group, dict) and group.pop(key, None) is not None and not group:
                    del self.data[group_name]
            elif isinstance(group, dict):
                group[key] = value
            else:
                self.data[group_name] = {key: value} if key else value
