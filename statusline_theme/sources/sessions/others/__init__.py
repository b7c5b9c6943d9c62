"""The sessions that are open now, on any host."""
