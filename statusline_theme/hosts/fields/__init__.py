"""The normalized fields that templates see, whichever host sent the payload."""
