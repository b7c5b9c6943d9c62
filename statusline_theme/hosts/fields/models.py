"""Model names as people say them, from the labels and ids that hosts send."""

# The `model` fields that a label can hold beside the name: effort, thinking, fast and multiplier.
Settings = dict[str, str | float | bool]

_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_MODES = ("thinking", "fast", "fast mode")
_CLAUDE_NOISE = ("claude", "latest")
# Ids that hold the user's account, project or machine before the model's name.
_PRIVATE_PATHS = ("arn:", "projects/", "accounts/", "https://", "http://", "/")
# The kinds of AWS resource whose ARN ends in a name. The others end in a random id.
_NAMED_RESOURCES = ("foundation-model", "inference-profile", "endpoint")


def split_label(label: str) -> tuple[str, Settings]:
    """The name, and whatever the suffixes of `x (3x) (high)` or `x · high · 1M context` say."""
    names: list[str] = []
    notes: list[str] = []
    for position, part in enumerate(_without_plan(label).split(" · ")):
        name, bracketed = _split_brackets(part.strip())
        notes += bracketed
        (notes if position and (meaning_of(name) or name.endswith(" context")) else names).append(name)
    # A router may stand before the model, or a remark after it. The model is the one with a version.
    versioned = [name for name in names if any(map(str.isdigit, name))]
    settings: Settings = {}
    for note in notes:
        settings |= meaning_of(note.strip())
    return " · ".join(versioned or names) or label, settings


def _without_plan(label: str) -> str:
    """`[Coding Plan] x` → `x`"""
    return (label.startswith("[") and label.partition("]")[2].strip()) or label


def _split_brackets(text: str) -> tuple[str, list[str]]:
    notes: list[str] = []
    while text.endswith((")", "]")) and (start := text.rfind("(" if text[-1] == ")" else "[")) > 0:
        notes.insert(0, text[start + 1 : -1])
        text = text[:start].rstrip()
    return text, notes


def meaning_of(note: str) -> Settings:
    """Return the settings that a word in a label stands for. There are none for a remark such as `free`."""
    if note.lower() in ("extra high", "extra-high"):
        return {"effort": "xhigh"}
    if note.lower() in _EFFORTS:
        return {"effort": note.lower()}
    if note.lower() in _MODES:
        return {note.lower().split()[0]: True}
    if note.endswith("x") and len(note) < 8 and note[:-1].replace(".", "", 1).isdecimal():
        return {"multiplier": float(note[:-1]) if "." in note else int(note[:-1])}
    return {}


def is_cloud_id(name: str) -> bool:
    """Whether a host has sent a provider's id where a name belongs."""
    return "anthropic." in name or name.startswith(_PRIVATE_PATHS)


def name_from_id(model_id: str) -> str:
    """`us.anthropic.claude-sonnet-4-5-20250929-v1:0` → `Sonnet 4.5`. Other vendors' ids are readable as they are."""
    if model_id.startswith("arn:") and not any(f":{kind}/" in model_id for kind in _NAMED_RESOURCES):
        return "Bedrock" if ":bedrock:" in model_id else "AWS"
    name = split_label(model_id.rstrip("/").rpartition("/")[2] or model_id)[0]
    if "claude-" not in name:
        return name
    words = name[name.index("claude-") :].partition("@")[0].partition(":")[0].replace(".", "-").split("-")
    family = next((word for word in words if word.isalpha() and word not in _CLAUDE_NOISE), "claude")
    version = ".".join([word for word in words if word.isdigit() and len(word) < 3])
    return f"{family.capitalize()} {version}".strip()


def short_name(name: str) -> str:
    """Without the router's and the vendor's part: `Auto → Claude Opus 4.7` → `Opus 4.7`."""
    name = name_from_id(name.rpartition("→")[2].rpartition(": ")[2].strip() or name)
    vendor, *words = name.split() or [name]
    if vendor in ("Claude", "Gemini") and words:
        return " ".join(words) if words[1:] or words[0].isalpha() else name
    return name
