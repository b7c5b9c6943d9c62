"""The command line: a module for each command, named after it.

Each reads its arguments, calls the packages below this one, and prints. `commands.py` lists them all.
"""
