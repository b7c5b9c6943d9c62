"""The subset of Jinja that themes are written in.

`parse` turns text into Jinja's tree, `lower` checks that tree and turns it into the plain data of `nodes`, and
`evaluate` walks that data in each render.
"""
