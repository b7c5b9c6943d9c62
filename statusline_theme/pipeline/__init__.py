"""The `render` command: from standard input to standard output, by way of the caches."""
