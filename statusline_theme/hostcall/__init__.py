"""One call from a host, from standard input to standard output. `main.py` is the start."""
