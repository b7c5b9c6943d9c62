"""Spares the tests from parsing the same bundled themes, palettes and glyph sets at every compile."""

import pickle
import tomllib
from functools import cache
from pathlib import Path

_THEMES = Path(__file__).resolve().parents[2] / "themes"


def parse_each_file_once():
    """Have `tomllib.loads` remember the text of each bundled file. Every caller still gets data of its own."""
    bundled = {path.read_text(encoding="utf-8") for path in _THEMES.rglob("*.toml")}
    real_loads = tomllib.loads

    @cache
    def pickled(text):
        return pickle.dumps(real_loads(text))

    def loads(text, **options):
        if text in bundled and not options:
            return pickle.loads(pickled(text))
        return real_loads(text, **options)

    tomllib.loads = loads
