"""A repository's web address, from the remote in its config."""

from __future__ import annotations

from statusline_theme.render.links import host_of
from statusline_theme.system import files


def remote_fields(config: str) -> dict[str, str]:
    urls: dict[str, str] = {}
    remote = None
    for line in (files.read(config, 1 << 20, follow=True) or b"").decode(errors="replace").splitlines():
        key, _, value = line.strip().partition("=")
        if key.startswith("["):
            remote = key.split('"')[1] if key.lower().startswith('[remote "') else None
        elif remote and key.strip().lower() == "url" and value.split():
            urls.setdefault(remote, value.split()[0].strip('"'))
    return web_address(urls.get("origin") or next(iter(urls.values()), ""))


def web_address(remote: str) -> dict[str, str]:
    """`owner`, `repo` and `url`, without credentials. Empty for a path on this machine."""
    scheme, is_url, rest = remote.partition("://")
    # A password may hold a slash, so everything up to the last @ goes.
    address = (rest if is_url else remote).rpartition("@")[2]
    site, _, path = address.partition("/" if is_url else ":")
    if scheme not in ("https", "http"):
        site = site.partition(":")[0]  # an ssh port is not the web's
    owner, _, repo = path.partition("?")[0].partition("#")[0].strip("/").removesuffix(".git").rpartition("/")
    url = f"https://{site}/{owner}/{repo}" if owner else f"https://{site}/{repo}"
    if not repo or len(site) < 2 or "/" in site:
        return {}
    # A name without a dot is an alias from the user's ssh or git config, which no browser knows.
    on_the_web = host_of(url) and ("." in site or scheme in ("https", "http"))
    return {
        key: value for key, value in {"repo": repo, "url": url if on_the_web else "", "owner": owner}.items() if value
    }
