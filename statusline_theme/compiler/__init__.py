"""From TOML files to checked, plain data that a render can use without Jinja."""
