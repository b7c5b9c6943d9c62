"""Finds the key of an issue, such as `PAY-1234`, in the name of a branch."""

import re

# A number that goes on as a version (`2.1`, `20.x`) or as a date (`2025-03`) is no issue's.
_NUMBER = r"(?!20\d\d-[01]\d(?!\d))(?P<number>[1-9][0-9]{0,6})(?![A-Za-z0-9]|\.[0-9x])"
_KEY_IN_CAPITALS = re.compile(rf"(?<![A-Za-z0-9])(?P<project>[A-Z][A-Z0-9]{{1,9}})-{_NUMBER}")
# In lower case any word and number looks like a key. So it counts only where trackers put one, at the start of the
# name or after a slash, and with two digits or more. Claude Code puts `worktree-` before the name that it is given.
_KEY_IN_LOWER_CASE = re.compile(rf"(?:^worktree-|^|/)(?P<project>[A-Za-z]{{2,6}})-(?=[0-9]{{2}}){_NUMBER}")

# These are written in capitals before a number, but are no projects.
_STANDARDS = re.compile("UTF|UCS|ISO|SHA|AES|RSA|CRC|RFC|PEP|CVE|CWE|HTTP|TLS|GPT|X86|WIN|RC|PR|MR|V[0-9]+")
# In lower case these are words or products. In capitals they may well be projects.
_WORDS = re.compile(
    "fix|fixes|hotfix|bug|bugfix|feat|chore|docs|issue|issues|ticket|task|story|patch|revert|merge|pull|review"
    "|wip|tmp|temp|test|try|backup|draft|sprint|week|day|step|part|phase|stage|round|top|page|error|port|alpha|beta"
    "|build|stable|add|use|update|bump|node|nodejs|python|py|java|jdk|go|ruby|php|react|next|nextjs|ng|dotnet|net"
    "|ios|macos|xcode|ubuntu|debian|fedora|rhel|centos|gcc|clang|llvm|pg|cuda|es|base|arm|amd|int"
)
# These bots name their branches after a package and its version.
_BOTS = ("dependabot/", "renovate/")


def ticket_in(branch: str) -> str | None:
    """Return the first issue key in a branch's name, in capitals. One that is written in capitals goes first."""
    found = list(_KEY_IN_CAPITALS.finditer(branch))
    if not branch.startswith(_BOTS):
        found += [key for key in _KEY_IN_LOWER_CASE.finditer(branch) if not _WORDS.fullmatch(key["project"].lower())]
    for key in found:
        project = key["project"].upper()
        if not _STANDARDS.fullmatch(project):
            return f"{project}-{key['number']}"
    return None
