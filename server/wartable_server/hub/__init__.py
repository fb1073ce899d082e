"""The thin part that waits: it carries commands to the store, and stored changes to people.

A flip goes through session, live, committer and replica to the store, and comes back as effects
that live_room hands to the audience. The hub knows a store only as `Store`, a client only as `Link`
and time only through the event loop, so the simulation can replace all three.
"""
