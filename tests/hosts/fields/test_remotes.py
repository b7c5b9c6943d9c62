"""The web address of a git remote."""

import pytest
from helpers import fields_of

from statusline_theme.hosts.fields.remotes import Remote


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://user:token@example.com/o/r.git", "https://example.com/o/r"),
        ("https://user:to/ken@example.com/o/r?access=token", "https://example.com/o/r"),
        ("http://example.com:3000/o/r.git", "http://example.com:3000/o/r"),
        ("git@example.com:g/sub/r.git", "https://example.com/g/sub/r"),
        ("ssh://git@example.com:2222/o/r", "https://example.com/o/r"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ("ssh://git@altssh.gitlab.com:443/o/r.git", "https://gitlab.com/o/r"),
        ("git@gitlab.example.com:o/r.git", "https://gitlab.example.com/o/r"),
        ("git@ssh.dev.azure.com:v3/o/p/r", "https://dev.azure.com/o/p/_git/r"),
        ("o@vs-ssh.visualstudio.com:v3/o/p/r", "https://dev.azure.com/o/p/_git/r"),
        ("https://o@dev.azure.com/o/p/_git/r", "https://dev.azure.com/o/p/_git/r"),
        ("git@work-alias:o/r.git", None),
        ("git@github.com-work:o/r.git", None),
        ("git@github.com.work:o/r.git", None),
        ("git@work.github.com:o/r.git", None),
        ("git@github.work:o/r.git", None),
        ("git@ssh.example.com:o/r.git", None),
        ("git@10.0.0.5:o/r.git", None),
        ("me@example.com:code/r.git", None),
        ("git@example.com:/srv/git/r.git", None),
        ("ssh://git@example.com:7999/o/r.git", None),
        ("https://git-codecommit.us-east-1.amazonaws.com/v1/repos/r", None),
        ("/srv/git/r.git", None),
        ("file:///srv/git/r.git", None),
        ("C:/git/r", None),
    ],
)
def test_a_remotes_web_address(remote, url):
    assert Remote(remote).fields().get("url") == url


@pytest.mark.parametrize(
    ("site", "url"), [("github.com-work", None), ("git.example.com", "https://git.example.com/o/r")]
)
def test_the_hosts_own_idea_of_the_address(site, url):
    assert fields_of({"workspace": {"repo": {"host": site, "owner": "o", "name": "r"}}})["git"].get("url") == url
