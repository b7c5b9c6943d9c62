"""Declares the keys of the config. The checks, the schema and the key reference come from here."""

from statusline_theme import hosts, limits
from statusline_theme.drawing import DEPTHS
from statusline_theme.theme.keys import ABOUT, APPEARANCE, SHORT, THEME
from statusline_theme.userfiles.shapes import Array, Choice, Either, Flag, Key, Number, Table, Text

CHOICES = Table(
    {
        "theme": Key(Text(), "A theme's name, or a path from the config's folder. Default `default`"),
        **APPEARANCE,
        "color": Key(
            Choice(*DEPTHS, 16, 256), "`none`, `16`, `256` or `truecolor`. Default: by `COLORTERM` and `NO_COLOR`"
        ),
        "links": Key(Flag(), "`false` turns OSC 8 links off"),
        "ambiguous_width": Key(Choice(1, 2), "2 for a terminal that draws East Asian ambiguous characters wide"),
        "reserve": Key(Number(0, limits.COLUMNS, whole=True), "Cells left free on the right, for the host's notices"),
    }
)

_RUN = Key(
    Either(Text(), Array(Text(), needs_one=True)),
    "A line for the shell. Or a list of the program and its arguments, which runs without one, with `~` filled in",
    True,
)

ALLOW = Table(
    {
        "env": Key(Array(SHORT), "Environment variables that themes may read as `env.NAME`"),
        "links": Key(
            Array(Text(pattern=(r"[A-Za-z0-9.-]+(:[0-9]+)?", "a host name, such as jira.example.com"))),
            "Hosts that links built from your data may point to",
        ),
        "gh": Key(Flag(), "Look up the pull request and its checks with `gh`"),
    }
)

COMMAND = Table(
    {
        "run": _RUN,
        "every": Key(Number(0.1, 10**7), "Seconds between runs. Default 30"),
        "timeout": Key(Number(0.1, 600), "Seconds after which it is ended. Default 10"),
        "payload": Key(
            Flag(),
            "`true` gives it the host's payload on standard input, and runs it again after the agent's figures change",
        ),
        "colors": Key(Flag(), "`true` keeps its colours, attributes and links"),
        "status_line_of": Key(
            Array(Choice(*hosts.names()), needs_one=True),
            "Makes it a kept script, which runs on these hosts alone. Its field is the list of its rows",
        ),
    }
)

ALERT = Table(
    {
        "when": Key(Text(), "An expression over the fields", True),
        "message": Key(Text(), "A template. Without `run`, its text is shown as a notification"),
        "run": Key(_RUN.shape, "A program to run instead, as for a command. It gets the text in `STATUSLINE_MESSAGE`"),
    }
)

PROFILE = Table({"when": Key(Text(), "An expression over the fields that the host sends", True), **CHOICES.keys})

CONFIG = Table(
    {
        "schema": ABOUT["schema"],
        **CHOICES.keys,
        "host": Key(
            Table({name: Key(CHOICES, f"For {name} alone") for name in hosts.names()}, noun="host"),
            "`[host.NAME]` holds the keys above for one host",
        ),
        "profile": Key(Array(PROFILE), "`[[profile]]` holds the same keys for the sessions where its `when` is true"),
        "resident": Key(Flag(), "`false` has each call answered by a process of its own, at several times the cost"),
        "allow": Key(ALLOW, "What you grant to themes"),
        "command": Key(Table(others=COMMAND), "`[command.NAME]` runs a program for `command.NAME`"),
        "alert": Key(Array(ALERT), "`[[alert]]` notifies you or runs a program each time a condition becomes true"),
    },
    belongs=dict.fromkeys(THEME.keys, "that goes in a theme; `statusline-theme new NAME --from THEME` starts one"),
)
