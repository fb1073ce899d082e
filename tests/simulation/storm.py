"""The faults. Each seed draws its own few kinds, since all at once would hide the subtle ones."""

# These strike single calls and messages, at up to this share of them.
_MISHAPS = {
    "lost call": 0.01,
    "lost reply": 0.01,
    "slow call": 0.02,
    "slow reply": 0.02,
    "reset before call lands": 0.03,
    "reset after call": 0.03,
    "repeated call": 0.02,
    "failed slot": 0.02,
    "lost hint": 0.8,
    "slow line": 0.01,
}
LONGEST_FAULT_S = 10  # Long enough for a heartbeat to run out.


class Storm:
    def __init__(self, town):
        self._town = town
        self._world = world = town.world
        self._dice = dice = world.dice
        world.chances = {
            mishap: most * dice.random() for mishap, most in _MISHAPS.items() if dice.random() < 0.4
        }
        blows = [
            self._server_killed,
            self._machine_lost,
            self._server_redeployed,
            self._server_frozen,
            self._server_cut_off,
            self._redis_down,
            self._redis_frozen,
            self._subscription_broken,
            self._line_cut,
            self._line_half_open,
        ]
        self._blows = dice.sample(blows, dice.randint(1, 6))
        if town.is_redis_forgetful:
            self._blows += [self._redis_writes_lost] * 2
        self._mean_gap_s = dice.choice((1, 2, 4))
        self._plan_a_blow()

    def _plan_a_blow(self):
        self._world.after(self._dice.expovariate(1 / self._mean_gap_s), self._strike)

    def _strike(self):
        if self._town.is_stormy:
            blow = self._dice.choice(self._blows)
            if victim := blow():
                self._world.count_fault(blow.__name__.replace("_", " ").strip(), victim)
            self._plan_a_blow()

    def _later(self, action, *args):
        longest_s = self._dice.choice((0.5, 3, LONGEST_FAULT_S))
        self._world.after(self._dice.uniform(0, longest_s), action, *args)

    def _any(self, things):
        things = list(things)
        return self._dice.choice(things) if things else None

    def _any_server(self):
        return self._any(server for server in self._town.servers if server.is_accepting)

    def _server_killed(self, *, silently=False):
        if server := self._any_server():
            server.kill(silently=silently)
            self._later(self._town.start_server)
        return server and server.name

    def _machine_lost(self):
        return self._server_killed(silently=True)

    def _server_redeployed(self):
        server = self._any_server()
        if server is None or server.loop.is_frozen:
            return None
        server.terminate()
        self._later(self._town.start_server)
        return server.name

    def _server_frozen(self):
        if server := self._any_server():
            server.loop.freeze()
            self._later(server.loop.thaw)
        return server and server.name

    def _server_cut_off(self):
        """From Redis, but not from its clients."""

        def mend():
            server.store.is_cut_off = not server.is_accepting

        if server := self._any_server():
            server.store.is_cut_off = True
            if inbox := self._town.redis.inboxes.get(server.hub.server_id):
                inbox.cut(noticed_after_s=5)
            self._later(mend)
        return server and server.name

    def _redis_down(self):
        shard = self._any(self._town.redis.shards)
        self._town.redis.stop(shard)
        self._later(self._town.redis.recover, shard)
        return shard

    def _redis_frozen(self):
        shard = self._any(self._town.redis.shards)
        self._town.redis.freeze(shard)
        self._later(self._town.redis.recover, shard)
        return shard

    def _redis_writes_lost(self):
        self._town.redis.forget_writes()
        return self._redis_down()

    def _subscription_broken(self):
        if inbox := self._any(self._town.redis.inboxes.values()):
            inbox.cut(noticed_after_s=self._dice.choice((0, 5)))
        return inbox and inbox.name

    def _line_cut(self):
        if person := self._any(person for person in self._town.people if person.cable):
            person.cable.cut()
        return person and person.name

    def _line_half_open(self):
        """The person is soon back, while the old line still looks alive to its server."""
        if person := self._any(person for person in self._town.people if person.cable):
            person.cable.go_silent()
            self._later(person.lose, person.cable)
        return person and person.name
