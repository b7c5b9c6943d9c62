import sys
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest
from helpers import cli, write
from helpers.https import https_server
from helpers.sharing import version

from statusline_theme.cli import app


@pytest.fixture
def run(monkeypatch, capfd):
    """Runs a command in this process, which is quicker than `cli`. Gives its output, or its errors if it is to fail."""

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["statusline-theme", *map(str, words)])
        # These are settings of the whole process, which would outlast the test.
        monkeypatch.setattr(app.files, "outwait_renders", lambda: None)
        with pytest.raises(SystemExit) as ended:
            app.main()
        output, errors = (text.replace("\r\n", "\n") for text in capfd.readouterr())
        assert (ended.value.code or 0) == status, output + errors
        return errors if status and errors else output

    return run


@pytest.fixture
def themes(home):
    return home / ".config/statusline-theme/themes"


@pytest.fixture
def shared(home):
    """The team's file. It is added and in use, with a segment of the member's own after the team's."""
    path = write(home / "repo/acme.toml", version(1))
    cli("add", "repo/acme.toml", "--yes", cwd=home)
    cli("use", "acme")
    cli("segment", "add", "own", "--text", "mine")
    return path


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serves `files` by path and query, redirects to a text, and lists each request's path and login."""
    site = SimpleNamespace(files={}, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append((self.path, self.headers["Authorization"]))
            found = site.files.get(self.path)
            self.send_response(404 if found is None else 302 if isinstance(found, str) else 200)
            self.send_header("Location", found if isinstance(found, str) else "")
            self.end_headers()
            if isinstance(found, dict):
                self.wfile.write(write(tmp_path / "served.toml", found).read_bytes())

        def log_message(self, *_):
            pass

    with https_server(Handler, tmp_path, monkeypatch) as site.address:
        yield site
