"""What the tests share. Its functions are all imported from here."""

from helpers.commands import (
    COMMAND,
    as_the_host,
    cli,
    eventually,
    install,
    installed_command,
    installed_words,
    render,
    run_installed,
    shell_line,
)
from helpers.files import ROOT, config, home_variables, snapshot, user_theme, write
from helpers.marks import WINDOWS, needs, needs_posix_files, needs_posix_processes, needs_pty, needs_sh, windows_only
from helpers.payloads import NOW, captured, check_fields, fields_of, parsed, sample
from helpers.programs import Programs
from helpers.repository import Repository, check_git, settled
from helpers.screen import Cell, cells, runs
from helpers.themes import RULER, RULERS, compiled, draw, drawing, errors, painted, row, show, sound, use_templates
