"""Sockets: the HTTP handshake, WebSocket frames, and the limits that guard them."""
