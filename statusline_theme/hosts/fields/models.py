"""Makes model names as people say them from the labels and ids that hosts send."""

# A label can hold these `model` fields beside the name: effort, thinking, fast and multiplier.
ModelSettings = dict[str, str | float | bool]

_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_MODES = ("thinking", "fast", "fast mode")
_NOT_A_FAMILY = ("claude", "latest")
# Ids that start like this hold the user's account, project or machine before the model's name.
_PRIVATE_PATHS = ("arn:", "projects/", "accounts/", "https://", "http://", "/")
# The ARN of these kinds of AWS resource ends in a name. The others end in a random id.
_NAMED_RESOURCES = ("foundation-model", "inference-profile", "endpoint")


def split_label(label: str) -> tuple[str, ModelSettings]:
    """Split a label such as `x (3x) (high)` or `x · high · 1M context` into the model's name and its settings."""
    names: list[str] = []
    notes: list[str] = []
    for position, part in enumerate(_without_plan(label).split(" · ")):
        text, bracketed = _split_brackets(part.strip())
        notes += bracketed
        if position > 0 and (settings_of(text) or text.endswith(" context")):
            notes.append(text)
        else:
            names.append(text)
    settings: ModelSettings = {}
    for note in notes:
        settings |= settings_of(note.strip())
    # A router may stand before the model, or a remark after it. The model is the one with a version.
    versioned = [name for name in names if any(map(str.isdigit, name))]
    name = " · ".join(versioned or names)
    return name or label, settings


def _without_plan(label: str) -> str:
    """Return a label without the plan in front of it: `x` from `[Coding Plan] x`."""
    if not label.startswith("["):
        return label
    return label.partition("]")[2].strip() or label


def _split_brackets(text: str) -> tuple[str, list[str]]:
    """Split the notes in brackets off the end of a text: `x (3x) [1m]` gives `x`, with `3x` and `1m`."""
    notes: list[str] = []
    while text.endswith((")", "]")):
        start = text.rfind("(" if text[-1] == ")" else "[")
        if start <= 0:
            break
        notes.insert(0, text[start + 1 : -1])
        text = text[:start].rstrip()
    return text, notes


def settings_of(note: str) -> ModelSettings:
    """Return the settings that a word in a label stands for. There are none for a remark such as `free`."""
    word = note.lower()
    if word in ("extra high", "extra-high"):
        return {"effort": "xhigh"}
    if word in _EFFORTS:
        return {"effort": word}
    if word in _MODES:
        return {word.removesuffix(" mode"): True}
    factor = note[:-1]
    if note.endswith("x") and len(note) < 8 and factor.replace(".", "", 1).isdecimal():
        return {"multiplier": float(factor) if "." in factor else int(factor)}
    return {}


def is_cloud_id(name: str) -> bool:
    """Whether a host has sent a provider's id where a name belongs."""
    return "anthropic." in name or name.startswith(_PRIVATE_PATHS)


def name_from_id(model_id: str) -> str:
    """Return a readable name for a model's id: `Sonnet 4.5` for `us.anthropic.claude-sonnet-4-5-20250929-v1:0`.

    Other vendors' ids are readable as they are, and only lose their path.
    """
    if model_id.startswith("arn:") and not any(f":{kind}/" in model_id for kind in _NAMED_RESOURCES):
        return "Bedrock" if ":bedrock:" in model_id else "AWS"
    last_part = model_id.rstrip("/").rpartition("/")[2]
    name, _ = split_label(last_part or model_id)
    if "claude-" not in name:
        return name
    without_prefix = name[name.index("claude-") :]
    without_revision = without_prefix.partition("@")[0].partition(":")[0]
    words = without_revision.replace(".", "-").split("-")
    family = next((word for word in words if word.isalpha() and word not in _NOT_A_FAMILY), "claude")
    # A longer number is a date.
    version = ".".join([word for word in words if word.isdigit() and len(word) < 3])
    return f"{family.capitalize()} {version}".strip()


def short_name(name: str) -> str:
    """Return a model's name without its router and its vendor: `Opus 4.7` for `Auto → Claude Opus 4.7`."""
    without_router = name.rpartition("→")[2].rpartition(": ")[2].strip()
    name = name_from_id(without_router or name)
    vendor, *words = name.split() or [name]
    if vendor not in ("Claude", "Gemini") or not words:
        return name
    # A version alone, as in `Gemini 3`, would name nothing.
    if len(words) == 1 and not words[0].isalpha():
        return name
    return " ".join(words)
