"""What all sessions have spent, by day, host, project and model."""
