"""Drawing themes on sample payloads: in the terminal, as pictures, and in the gallery."""
