"""What all of the user's sessions share: the cost ledger, the quota, and who is waiting."""
