"""Sockets, from `accept` to decoded requests, and the limits that guard them.

`server.py` accepts a socket and gives it to uvicorn, as an `HttpConnection`. A request to upgrade
goes through `steering.py` and `handshake.py`, and the socket then belongs to a `Connection`.
`polling/` is the other transport. `admission.py` and `client_link.py` are what the two share.
"""
