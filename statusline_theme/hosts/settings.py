"""Reads a host's settings files: JSON, JSON with comments, TOML, and those of macOS and Windows policies."""

import json
import plistlib
import re
import sys
import tomllib
from contextlib import suppress
from xml.parsers.expat import ExpatError

from statusline_theme import limits
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system import files
from statusline_theme.values import Value

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
# Each pattern also matches whole strings, so as to skip them. Its group holds what is to be removed.
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{,]\s*+,|(,)(?=\s*+[\]}}])")


def without_comments(text: str) -> str:
    """Return JSON text with spaces in place of its comments, so that every position in it still holds."""
    return _COMMENT.sub(_blank_out, text)


def comments_in(text: str) -> list[str]:
    """Return the comments in a piece of JSON text."""
    return [comment for comment in _COMMENT.findall(text) if comment]


def as_strict_json(text: str) -> str:
    """Return JSON text with spaces in place of its comments and trailing commas."""
    return _TRAILING_COMMA.sub(_blank_out, without_comments(text))


def _blank_out(match: re.Match[str]) -> str:
    """Return spaces for a matched comment or comma, keeping its line breaks. Any other match stays as it is."""
    text = match[0]
    is_unclosed_comment = text.startswith("/*") and not text[2:].endswith("*/")
    if not match[1] or is_unclosed_comment:
        return text
    return "\n".join([" " * len(line) for line in text.split("\n")])


def parse_settings(path: str, text: str, allow_comments: bool = True) -> dict[str, Value]:
    """Parse the text of a settings file, as TOML or JSON by its path. Raise UserError if it is not valid."""
    text = text.removeprefix("\ufeff")
    try:
        if path.endswith(".toml"):
            return tomllib.loads(text)
        strict = as_strict_json(text) if allow_comments else text
        settings = json.loads(strict) if strict.strip() else {}
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}"
        if not allow_comments and as_strict_json(text) != text:
            cause += "; this host allows no comments or trailing commas"
        raise UserError(f"{path}:{error.lineno}:{error.colno}: not valid JSON: {cause}") from None
    except (RecursionError, ValueError) as error:
        raise UserError(f"{path}: {error}") from None
    if not isinstance(settings, dict):
        raise UserError(f"{path}:1: the settings are not a JSON object")
    return settings


def read_settings(path: str, allow_comments: bool = True) -> Payload:
    """Return the settings in a file or a registry value, which are empty if it is missing.

    Raise UserError if they do not parse.
    """
    if path.startswith(("HKLM\\", "HKCU\\")):
        return Payload(parse_settings(path, _registry_text(path)))
    data = files.read(path, limits.SETTINGS_BYTES + 1, follow=True) or b""
    if len(data) > limits.SETTINGS_BYTES:
        raise UserError(f"{path} is larger than {limits.SETTINGS_BYTES >> 20} MiB")
    if data and path.endswith(".plist"):
        try:
            return Payload(plistlib.loads(data))
        except (ValueError, ExpatError) as error:
            raise UserError(f"{path}: {error}") from None
    return Payload(parse_settings(path, data.decode(errors="replace"), allow_comments))


def _registry_text(path: str) -> str:
    """Return a value of the Windows registry, given as its hive, key and name. It is empty if there is none."""
    text = ""
    if sys.platform == "win32":
        import winreg  # This module exists only on Windows.

        hive_name, *key_parts, value_name = path.split("\\")
        hive = winreg.HKEY_LOCAL_MACHINE if hive_name == "HKLM" else winreg.HKEY_CURRENT_USER
        with suppress(OSError), winreg.OpenKey(hive, "\\".join(key_parts)) as key:
            text = str(winreg.QueryValueEx(key, value_name)[0])
    return text


def merged_entry(paths: list[str], key: tuple[str, ...]) -> Payload:
    """Return the table under a key as the host sees it, with each settings file on top of the one before.

    A file that does not parse is skipped.
    """
    entry: dict[str, Value] = {}
    for path in paths:
        try:
            entry |= read_settings(path).part(".".join(key)).data
        except UserError:
            continue
    return Payload(entry)
