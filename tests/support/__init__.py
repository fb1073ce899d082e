"""Real parts for tests to use: processes, sockets and deals."""
