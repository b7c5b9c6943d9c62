"""Model names as people say them, from the labels and ids that hosts send."""

from __future__ import annotations

_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_NOT_EFFORTS = ("beta", "default", "experimental", "fast", "internal", "latest", "preview", "thinking")
_CLAUDE_NOISE = ("claude", "latest")


def split_label(label: str) -> dict[str, object]:
    """The name, and whatever the suffixes of `x (3x) (high)` or `x · high · 1M context` say."""
    head, *notes = label.split(" · ")
    head = head.strip()
    while head.endswith((")", "]")) and (start := head.rfind("(" if head[-1] == ")" else "[")) > 0:
        notes.insert(0, head[start + 1 : -1])
        head = head[:start].rstrip()
    found: dict[str, object] = {"name": head or label}
    for note in map(str.strip, notes):
        if note.lower() in _EFFORTS:
            found["effort"] = note.lower()
        elif note.lower() in ("thinking", "fast", "fast mode"):
            found[note.lower().split()[0]] = True
        elif note.endswith("x") and len(note) < 8 and note[:-1].replace(".", "", 1).isdecimal():
            found["multiplier"] = float(note[:-1]) if "." in note else int(note[:-1])
        elif note.isalpha() and note.islower() and note not in _NOT_EFFORTS:
            found.setdefault("effort", note)
    return found


def name_from_id(model_id: str) -> str:
    """`us.anthropic.claude-sonnet-4-5-20250929-v1:0` → `Sonnet 4.5`. Other vendors' ids are readable as they are."""
    name = str(split_label(model_id.rpartition("/")[2] or model_id)["name"])
    if "claude-" not in name:
        return name
    words = name[name.index("claude-") :].partition("@")[0].partition(":")[0].replace(".", "-").split("-")
    family = next((word for word in words if word.isalpha() and word not in _CLAUDE_NOISE), "claude")
    version = ".".join([word for word in words if word.isdigit() and len(word) < 3])
    return f"{family.capitalize()} {version}".strip()


def short_name(name: str) -> str:
    """Without the router's and the vendor's part: `Auto → Claude Opus 4.7` → `Opus 4.7`."""
    name = name_from_id(name.rpartition("→")[2].strip() or name)
    vendor, *words = name.split() or [name]
    if vendor in ("Claude", "Gemini") and words:
        return " ".join(words) if words[1:] or words[0].isalpha() else name
    return name
