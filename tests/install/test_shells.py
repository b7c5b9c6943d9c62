"""Command lines for the shells of Windows."""

import pytest

from statusline_theme.errors import UserError
from statusline_theme.install.launcher import is_installed_command
from statusline_theme.install.shells import batch_file, windows_command


def windows(shell, user, short_path=str):
    words = [rf"C:\Users\{user}\python.exe", rf"C:\Users\{user}\statusline-theme.py", "render", "--host", "x"]
    command = windows_command(words, shell, short_path)
    assert is_installed_command(command)
    return command.replace("C:/Users/", "").removesuffix(" render --host x")


@pytest.mark.parametrize(
    ("shell", "user", "expected"),
    [
        ("cmd", "u", "u/python.exe u/statusline-theme.py"),
        ("unquoted", "u", "u/python.exe u/statusline-theme.py"),
        ("cmd", "a b", '"a b/python.exe" "a b/statusline-theme.py"'),
        ("git-bash", "a'b", '"a\'b/python.exe" "a\'b/statusline-theme.py"'),
        ("powershell", "a'b", "& 'a''b/python.exe' 'a''b/statusline-theme.py'"),
    ],
)
def test_windows_quoting(shell, user, expected):
    assert windows(shell, user) == expected


def test_a_short_path_needs_no_quotes():
    assert (
        windows("unquoted", "a b", lambda path: path.replace("a b", "AB~1"))
        == "AB~1/python.exe AB~1/statusline-theme.py"
    )


@pytest.mark.parametrize(("shell", "user"), [("unquoted", "a b"), ("cmd", "%a%"), ("git-bash", "$a")])
def test_a_path_that_a_windows_shell_would_misread_is_refused(shell, user):
    with pytest.raises(UserError, match="cannot be given the path"):
        windows(shell, user)


def test_a_batch_file():
    assert batch_file([r"C:\100% a\python.exe", "-I"]) == '@"C:\\100%% a\\python.exe" "-I" %*\r\n'
