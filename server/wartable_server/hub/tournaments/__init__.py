"""The shell around a tournament: its people on this server, and the controller of its tables."""
