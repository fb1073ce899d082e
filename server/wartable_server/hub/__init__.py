"""The part that waits: it carries requests to the store, and stored changes to people.

It reads downward: hub, session, the two kinds of channel, channel, committer, replica. It knows a
store only as `Store`, a client only as `Link` and time only through `Clock`, so the simulation can
replace all three.
"""
