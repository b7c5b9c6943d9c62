"""The subset of Jinja that themes are written in: parse, lower to `nodes`, and evaluate."""
