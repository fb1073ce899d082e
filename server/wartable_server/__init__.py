"""The wartable game server. Run it as `wartable-server`; nothing here is a public API."""
