"""Finds a repository's owner, name and web page from the address of its git remote."""

# This maps the host that takes ssh connections to the host of the web pages.
FORGES = {
    "github.com": "github.com",
    "ssh.github.com": "github.com",
    "gitlab.com": "gitlab.com",
    "altssh.gitlab.com": "gitlab.com",
    "bitbucket.org": "bitbucket.org",
    "altssh.bitbucket.org": "bitbucket.org",
    "codeberg.org": "codeberg.org",
    "git.sr.ht": "git.sr.ht",
}
_AZURE_SSH = ("ssh.dev.azure.com", "vs-ssh.visualstudio.com")
# A server that is reached as any other user is a plain machine, with no web pages.
_FORGE_USERS = ("git", "gitlab", "gitea", "forgejo")
# Bitbucket Data Center and Gerrit use these ports, and their pages are not at the repository's path.
_OTHER_LAYOUT_PORTS = ("7999", "29418")
_HOST_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789.-"


class Remote:
    """The parts of a remote's address. `host` is empty for a path on this machine."""

    def __init__(self, address: str) -> None:
        scheme, is_url, rest = address.partition("://")
        self.scheme = scheme.lower() if is_url else "ssh"
        without_scheme = rest if is_url else address
        # A password may hold a slash, so everything up to the last @ goes.
        self.user, _, place = without_scheme.rpartition("@")
        site, _, path = place.partition("/" if is_url else ":")
        host, _, self.port = site.lower().partition(":")
        # A host of one letter is a Windows drive.
        is_local = len(host) < 2 or "/" in host or self.scheme == "file"
        self.host = "" if is_local else host
        without_query = path.partition("?")[0].partition("#")[0]
        self.path = without_query.rstrip("/").removesuffix(".git")

    def fields(self) -> dict[str, str]:
        """Return the repository's `owner`, `repo` and `url`, leaving out any that cannot be known."""
        path = self.path.lstrip("/")
        if self.host in _AZURE_SSH:
            path = path.removeprefix("v3/")
        owner, _, repo = path.replace("/_git/", "/").rpartition("/")
        if not self.host or not repo:
            return {}
        found = {"owner": owner, "repo": repo, "url": self._url(owner, repo, path)}
        return {key: value for key, value in found.items() if value}

    def _url(self, owner: str, repo: str, path: str) -> str | None:
        """Return the address of the repository's web page, or None if it has none or it cannot be known."""
        has_odd_characters = bool(self.host.strip(_HOST_CHARACTERS))
        if has_odd_characters or self.host.startswith("git-codecommit."):
            return None
        if self.scheme in ("https", "http"):
            if not self.port:
                return f"{self.scheme}://{self.host}/{path}"
            return f"{self.scheme}://{self.host}:{self.port}/{path}" if self.port.isdecimal() else None
        if self.host in _AZURE_SSH:
            return f"https://dev.azure.com/{owner}/_git/{repo}" if owner.count("/") == 1 else None
        if self.host in FORGES:
            return f"https://{FORGES[self.host]}/{path}"
        like_a_forge = self.user in _FORGE_USERS and self.port not in _OTHER_LAYOUT_PORTS and self.path[0] not in "/~"
        return f"https://{self.host}/{path}" if like_a_forge and owner and is_web_host(self.host) else None


def is_web_host(host: str) -> bool:
    """Whether a remote's host is likely to serve web pages too.

    An ssh-only host is not, and nor is what looks like an ssh alias: `work`, `github.com-work` or `me.github.com`.
    """
    labels = host.lower().split(".")
    if len(labels) < 2 or not labels[-1].isalpha() or "ssh" in labels[0] or "azure" in labels:
        return False
    dotted = f".{host}.".replace("-", ".")
    named_after_a_forge = any(f".{forge}." in dotted for forge in FORGES)
    return not named_after_a_forge and labels[:-1] not in (["github"], ["gitlab"], ["bitbucket"])
