"""How the files that earlier releases stored differ from today's. They all still open.

Files that each release wrote are in tests/fixtures. Caches need no
entry here, since they are disposable, and a new shape gets a new key.
"""

from collections.abc import Mapping

# The launcher scripts of 0.1.0 and 0.2.0 load bytecode from a file with this ending. They still call `launch.main`.
BUNDLE_ENDING = ".bundle"
# The launcher of 0.2.0 names the package's folder in its fallback, after this text.
FOLDER_IN_FALLBACK = "start(__file__, "

# What `doctor` keeps of a host's last call lacks some of these keys up to 0.2.0.
MISSING_FROM_DISPLAY = {"chain_error": None, "profile": None, "route": None}

# The ledger of 0.2.0 has the lines of today's, but no shares of projects and models. Compacting it is the migration.
# The number was raised so that 0.2.0, which would drop the shares, leaves the file alone from then on.
LEDGER_FORMAT = 1


def is_earlier_launcher(script: bytes) -> bool:
    """Whether 0.1.0 or 0.2.0 wrote this launcher script."""
    return f'"{BUNDLE_ENDING}"'.encode() in script


def earlier_install_folder(host_name: str, settings_path_digest: str) -> str:
    """Return the name that 0.1.0 gave to an install record's folder. It went by the settings file's whole path."""
    return f"{host_name}-{settings_path_digest[:8]}"


def is_earlier_record(record: Mapping[str, object]) -> bool:
    """Whether 0.2.0 wrote this record of a session.

    Such a record names no pane or model. Its cost may also be missing from a ledger that had been migrated by then.
    """
    return "folders" not in record


def has_unmasked_config(history_version: int) -> bool:
    """Whether an undo history of this format holds the config's whole text, as that of 0.2.0 does."""
    return history_version == 1
