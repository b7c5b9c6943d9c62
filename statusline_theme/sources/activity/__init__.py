"""What the agent is doing, from the logs and files that a host keeps. `source.py` declares the fields."""
