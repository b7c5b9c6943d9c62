"""Drawing themes on sample payloads, in the terminal."""
