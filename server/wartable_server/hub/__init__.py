"""The thin part that waits: it carries commands to the store, and stored changes to people.

It knows a store only as `Store`, a client only as `Link` and time only through the event loop, so
the simulation can replace all three.
"""
