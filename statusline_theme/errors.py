"""The error that a command reports to its user."""


class UserError(Exception):
    """A command cannot go on. The message names the cause, and is all that the user needs to see."""
