"""The checks of the `doctor` command, which finds out why a line is blank, slow or wrong."""
