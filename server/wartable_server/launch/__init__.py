"""Everything around the running server: ports, processes, the private Redis, logs and metrics.

`start.py` tells the whole story. Memory counts, so a module that only some flags need is
imported where it is used.
"""


class LaunchError(Exception):
    """The server cannot start. The message is one sentence for the person who started it."""
