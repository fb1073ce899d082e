"""A connection: ordered and slow, and now and then cut, or dead with neither end knowing."""

from collections import deque

from msgspec import msgpack

from wartable_protocol.encoding import MSGPACK
from wartable_server.net.client_link import ClientLink

SILENCE_NOTICED_S = 12


class Cable:
    """The server's end of it is a `CableLink`."""

    def __init__(self, world, person, server):
        self.server = server
        self.is_silent = False
        self._world = world
        self._person = person
        self._is_closed_by_server = False
        self._is_in_doubt = True  # Any other welcome only stands for updates.
        self._most_lag_s = world.dice.choice((0.001, 0.02, 0.1))
        self._clear_at = {"up": 0, "down": 0}
        self._to_server(server.accept)

    def send(self, outgoing):
        if not self._is_closed_by_server:
            message = msgpack.decode(MSGPACK.encode(outgoing.message))
            if message["type"] == "paused" or message.get("code") == "unavailable":
                self._is_in_doubt = True
            elif message["type"] == "welcome" and self._is_in_doubt:
                self._is_in_doubt = False
                self.server.store.writes_since_welcome.pop(message["room"]["code"], None)
            self._carry("down", self._person.hear, self, message)

    def request(self, request):
        self._to_server(self.server.receive, msgpack.encode(request))

    def close_from_client(self):
        self._to_server(self.server.lose)

    def close_from_server(self):
        self._is_closed_by_server = True
        self._carry("down", self._person.lose, self)

    def cut(self, noticed_within_s=0.05):
        """What is on its way is lost, and each end finds out in its own time."""
        world, server = self._world, self.server
        self.is_silent = True
        world.after(world.dice.uniform(0, noticed_within_s), self._person.lose, self)
        world.after(world.dice.uniform(0, noticed_within_s), server.loop.deliver, server.lose, self)

    def go_silent(self):
        self.cut(SILENCE_NOTICED_S)

    def _to_server(self, action, *args):
        self._carry("up", self.server.loop.deliver, action, self, *args)

    def _carry(self, way, action, *args):
        world = self._world
        lag_s = world.dice.uniform(0, self._most_lag_s)
        if world.strikes("slow line", self._person.name):
            lag_s += world.dice.uniform(0, 2)
        self._clear_at[way] = max(self._clear_at[way], round(world.now + lag_s, 3))
        world.at(self._clear_at[way], self._arrive, action, args)

    def _arrive(self, action, args):
        if not self.is_silent:
            action(*args)


class CableLink(ClientLink):
    """A transport that takes its turns as the real ones do."""

    def __init__(self, hub, quota, cable):
        super().__init__(hub, quota, MSGPACK)
        self._cable = cable
        self._payloads = deque()
        self._begin_session()

    def take(self, payload):
        self._payloads.append(payload)
        if not self._is_held:
            self._read()

    def make_way(self):
        raise AssertionError("A simulation has no limit on connections")

    def abort(self):
        self._lose_line()

    def send(self, outgoing):
        self._cable.send(outgoing)

    def bytes_taken(self):
        return 0

    def _other_bytes_held(self):
        return 0

    def _can_read(self):
        return bool(self._payloads)

    def _read_one(self):
        self._receive(self._payloads.popleft())

    def _ask_for_more(self):
        pass

    def _throw_out(self, reason):
        raise AssertionError(reason)
