"""The warnings of `check`: what compiles, but will not work or look as its author means it to."""
