"""Puts the gallery into one HTML file that needs no network."""

import base64
import hashlib
import json
from pathlib import Path

from statusline_theme.preview.gallery.model import PageData
from statusline_theme.preview.gallery.screen import FONTS, SCHEMES
from statusline_theme.system import package

# They run as one script, in this order.
_SCRIPTS = (
    "data",
    "palette",
    "looks",
    "fit",
    "fonts",
    "screen",
    "view",
    "choice",
    "terminal",
    "cards",
    "detail",
    "main",
)
_STYLES = ("page", "controls", "themes", "terminal")


def is_gallery(text: str) -> bool:
    """Whether `page_html` wrote this."""
    return "<title>statusline-theme gallery</title>" in text and '<script id="data" type="application/json">' in text


def page_html(data: PageData) -> str:
    def source(name: str) -> str:
        return Path(package.bundled("gallery/page"), name).read_text(encoding="utf-8")

    schemes = "".join(
        f"[data-mode={mode}]{{--screen:{scheme.background};--ink:{scheme.foreground};"
        + "".join(f"--ansi{index}:{color};" for index, color in enumerate(scheme.ansi))
        + "}\n"
        for mode, scheme in SCHEMES.items()
    )
    script = '"use strict";\n' + "".join(source(f"{name}.js") for name in _SCRIPTS)
    styles = "".join(source(f"{name}.css") for name in _STYLES)
    # The data goes in last, so that no text from a theme is ever searched for these markers.
    parts = {
        "/* styles */": f":root{{--mono:{FONTS}}}\n{schemes}{styles}",
        "SCRIPT-HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "/* script */": script,
        '"data"</': json.dumps(data, separators=(",", ":")).replace("<", "\\u003c") + "</",
    }
    page = source("index.html")
    for marker, text in parts.items():
        page = page.replace(marker, text, 1)
    return page
