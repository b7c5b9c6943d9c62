import sys

import pytest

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
