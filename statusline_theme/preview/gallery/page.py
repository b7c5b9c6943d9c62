"""Puts the gallery into one HTML file that needs no network."""

import base64
import hashlib
import json
from pathlib import Path

from statusline_theme.preview.gallery.model import PageData
from statusline_theme.preview.gallery.screen import FONTS, HOST_GREYS, SCHEMES, Scheme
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
    "search",
    "terminal",
    "cards",
    "detail",
    "links",
    "main",
)
_STYLES = ("page", "controls", "themes", "terminal")


def is_gallery(text: str) -> bool:
    """Whether a text is a page that `page_html` wrote."""
    return "<title>statusline-theme gallery</title>" in text and '<script id="data" type="application/json">' in text


def page_html(data: PageData) -> str:
    """Return the gallery as one HTML page, with its styles, its scripts and this data inside it."""
    schemes = "".join(_scheme_css(mode, scheme) for mode, scheme in SCHEMES.items())
    styles = "".join(_read_source(f"{name}.css") for name in _STYLES)
    script = '"use strict";\n' + "".join(_read_source(f"{name}.js") for name in _SCRIPTS)
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With every `<` escaped, no text from a theme can end the script element.
    data_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    # The data goes in last, so that no text from a theme is ever searched for these markers.
    replacements = {
        "/* styles */": f":root{{--mono:{FONTS}}}\n{schemes}{styles}",
        "SCRIPT-HASH": script_hash,
        "/* script */": script,
        '"data"</': f"{data_json}</",
    }
    page = _read_source("index.html")
    for marker, text in replacements.items():
        page = page.replace(marker, text, 1)
    return page


def _read_source(name: str) -> str:
    """Return the text of a file in gallery/page/."""
    return Path(package.bundled("gallery/page"), name).read_text(encoding="utf-8")


def _scheme_css(mode: str, scheme: Scheme) -> str:
    """Return the CSS rule that sets the terminal's colours for the dark or the light mode."""
    ansi = "".join(f"--ansi{index}:{color};" for index, color in enumerate(scheme.ansi))
    colors = f"--screen:{scheme.background};--ink:{scheme.foreground};--host-grey:{HOST_GREYS[mode]};{ansi}"
    return f"[data-mode={mode}]{{{colors}}}\n"
