"""One quota for an account. A host repeats a session's last reading for ever, so each shows the newest of all."""
