"""Lists what a theme can use, each with its meaning, an example and its hosts, for `list`, the editor and the docs."""
