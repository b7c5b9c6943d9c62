"""Putting the status line into a host, taking it out again, and finding out why it does not show."""
