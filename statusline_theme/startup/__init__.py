"""How the installed command starts.

Python's import system spends about 0.2 ms on each module, which for the warm path adds up to as much as starting
Python. So the launcher script reads their bytecode from one file beside it, the bundle. That is a cache: whatever in it
is damaged, or older than its source, is imported the usual way while a new bundle is made.
"""

# A bundle is a digest and then a head of this size, which holds loader.py. The modules follow, then their index.
HEAD_BYTES = 16384

# Python compiles this on every render, so it is short. It outlives upgrades, so the head's size and digest, and the
# fallback's call to `main`, must stay as they are. A current head never returns. The base interpreter runs it, and
# `site` finds the dependencies by the environment that the second and third lines name.
SCRIPT = f"""\
import sys, marshal, _imp
sys.executable = {{python!a}}
sys.prefix = sys.exec_prefix = {{prefix!a}}
try:
    bundle = open(__file__ + ".bundle", "rb", 0)
    if bundle.read(8) == _imp.source_hash(sys.hexversion, head := bundle.read({HEAD_BYTES})):
        exec(marshal.loads(head))
except OSError:
    pass
exec(open(__file__ + ".fallback", "rb").read())
"""
