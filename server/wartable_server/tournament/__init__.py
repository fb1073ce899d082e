"""A tournament as pure functions: `handler(tournament, request, context)` gives the next one.

Its tables are rooms with keys of their own, so no commit can change both. The tournament only says
what should exist (tables.py), and hub/ makes that so. Nothing here waits, reads a clock or rolls
dice.
"""
