"""Long polling: the transport for a client that no WebSocket reaches.

`site/polls.py` reads each HTTP request. `switchboard.py` finds the session that it names: a
`PollingLink` of this worker, or another worker's, by way of `relay.py`.
"""
