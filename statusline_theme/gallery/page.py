"""Puts the gallery into one HTML file that needs no network."""

import base64
import hashlib
import json
from pathlib import Path

from statusline_theme.gallery.model import PageData
from statusline_theme.gallery.screen import FONTS, SCHEMES
from statusline_theme.system import package


def is_gallery(text: str) -> bool:
    """Whether `page_html` wrote this."""
    return "<title>statusline-theme gallery</title>" in text and '<script id="data" type="application/json">' in text


def page_html(data: PageData) -> str:
    def source(name: str) -> str:
        return Path(package.bundled("gallery/page"), name).read_text(encoding="utf-8")

    schemes = "".join(
        f":root[data-mode={mode}]{{--screen:{scheme.background};--ink:{scheme.foreground};"
        + "".join(f"--ansi{index}:{color};" for index, color in enumerate(scheme.ansi))
        + "}\n"
        for mode, scheme in SCHEMES.items()
    )
    script = source("gallery.js")
    # The data goes in last, so that no text from a theme is ever searched for these markers.
    parts = {
        "/* styles */": f":root{{--mono:{FONTS}}}\n{schemes}{source('gallery.css')}",
        "SCRIPT-HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "/* script */": script,
        '"data"</': json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + "</",
    }
    page = source("index.html")
    for marker, text in parts.items():
        page = page.replace(marker, text, 1)
    return page
