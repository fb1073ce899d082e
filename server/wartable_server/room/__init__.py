"""A room as pure functions: from a room to the next room and its events, or a RefusalError.

Nothing here waits, reads a clock or rolls dice. Whatever of that a function needs is an argument.
"""
