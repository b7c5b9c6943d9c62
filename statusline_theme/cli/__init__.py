"""A module for each command, named after it. Each reads its arguments, calls the packages below, and prints."""
