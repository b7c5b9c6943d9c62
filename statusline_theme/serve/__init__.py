"""A host's call: the clients that carry it, the resident that stays for it, and the function that answers it."""
