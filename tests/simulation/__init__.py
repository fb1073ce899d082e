"""Several servers, their store and their clients in one thread, with every chance from one seed.

Hubs, sessions, rooms and the stored format are the real ones. Time (world.py), Redis (keyspace.py,
store.py), the network (cable.py) and people (person.py) are simulated. run.py tells the story of
one seed, and referee.py judges it. tournament.py tells another on the same stage.
"""
