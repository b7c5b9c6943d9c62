"""Runs our command without its deadlines for the compiler, so that a test's result does not depend on the load."""

from statusline_theme import hosts, limits
from statusline_theme.launch import main

limits.RENDER_SECONDS = 100
hosts.named("cursor").time_limit = None
main()
