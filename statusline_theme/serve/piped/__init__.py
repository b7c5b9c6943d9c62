"""The resident as a host's own child, which answers calls on standard input and output: `render --stay`."""
