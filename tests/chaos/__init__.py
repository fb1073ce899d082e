"""Real servers, a real Redis and hundreds of games, under random faults: `make chaos`."""
