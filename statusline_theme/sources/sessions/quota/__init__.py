"""The quota that all sessions of an account share.

A host repeats a session's last reading for ever, so each session is shown the newest reading that any of them has.
"""
