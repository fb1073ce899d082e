"""How the players of a room get to one server."""

# On a response that came through a proxy, which may have several servers to choose from. Whoever
# made a room dialled without `?room=CODE`, and should dial again with it.
REDIAL_HEADER = "Wartable-Redial"
