"""What all sessions have spent, by day and host."""
