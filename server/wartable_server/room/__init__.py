"""A room as pure functions: `handler(room, request, context)` gives the next room and its events.

A handler has its request's name, and refuses by raising RefusalError. apply.py has the table of
them. Nothing here waits, reads a clock or rolls dice: whatever of that it needs is in its context.
"""
