"""Opens polling sessions, and takes each later poll to its own, on whichever worker that is."""

import re
import secrets
from collections import Counter
from functools import partial
from http import HTTPStatus

from wartable_server.hub.holdings import UNCOUNTED_BYTES
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.shares import Flow
from wartable_server.net.admission import Admission, Refused
from wartable_server.net.client import Client, limit_key
from wartable_server.net.outbox import Outbox
from wartable_server.net.polling import wire
from wartable_server.net.polling.link import PollingLink
from wartable_server.net.polling.relay import Relay
from wartable_server.net.polling.wire import Answer, Pending, settle
from wartable_server.net.registry import Registry

# The id of the worker that holds the session, and 128 random bits.
_SECRET = re.compile(r"([0-9a-f]{12})\.[0-9a-f]{32}")


class Switchboard:
    def __init__(self, hub: Hub, registry: Registry, admission: Admission) -> None:
        self._hub = hub
        self._registry = registry
        self._admission = admission
        self._outbox = Outbox()
        self._relay = Relay(hub, self._answer_for_another)
        self._links: dict[str, PollingLink] = {}
        self._relayed: dict[Pending, Answer] = {}  # Each with what it is told if we stop.
        self._relayed_by_address: Counter[str] = Counter()
        self._has_stopped = False

    def answer(self, client: Client, verb: str, body: bytes) -> Pending:
        """Whoever loses the client before the answer has come settles it with anything."""
        pending: Pending = self._hub.clock.loop.create_future()
        try:
            poll = wire.decode(verb, body)
        except ValueError as error:
            sentence = f"That body was not understood: {error}."
            settle(pending, wire.refusal(HTTPStatus.BAD_REQUEST, sentence))
            return pending
        if isinstance(poll, wire.Open):
            settle(pending, self._open(client))
        elif (holder := self._other_holder(poll.session)) is None:
            self._answer_here(poll, pending)
        elif refused := self._refusal_to_relay(client):
            settle(pending, refused)
        else:
            self._count_relayed(client, poll, pending)
            self._relay.pass_on(holder, verb, body, pending)
        return pending

    def flow_of(self, secret: str) -> Flow | None:
        link = self._links.get(secret)
        return link.flow if link else None

    async def stop(self) -> None:
        """Our own sessions end. Those of other workers go on, by way of whoever is asked next."""
        self._has_stopped = True
        for link in list(self._links.values()):
            link.shutdown()
        for pending, answer in self._relayed.items():
            settle(pending, answer)
        await self._relay.flush()

    def _open(self, client: Client) -> Answer:
        quota = self._admission.admit(client)
        if isinstance(quota, Refused):
            return wire.refusal(*quota)
        secret = f"{self._hub.server_id}.{secrets.token_hex(16)}"
        link = PollingLink(self._hub, self._outbox, quota, partial(self._forget, secret, quota))
        self._links[secret] = link
        self._registry.polling_links.add(link)
        self._registry.add_link(link, quota)
        self._hub.meter.polling_sessions += 1
        return wire.opened(secret)

    def _forget(self, secret: str, quota: AddressQuota) -> None:
        link = self._links.pop(secret)
        self._registry.polling_links.remove(link)
        self._registry.remove_link(link, quota)
        self._hub.meter.polling_sessions -= 1

    def _answer_here(self, poll: wire.Poll, pending: Pending) -> None:
        link = None if isinstance(poll, wire.Open) else self._links.get(poll.session)
        if link is None or link.is_lost:
            settle(pending, wire.GONE)
        elif isinstance(poll, wire.Send):
            link.take(poll, pending)
        elif isinstance(poll, wire.Receive):
            link.deliver(poll, pending)
        else:
            link.close()
            settle(pending, wire.DONE)

    def _answer_for_another(self, verb: str, body: bytes, pending: Pending) -> None:
        """A large send is slow to decode, so it waits for its session's turn, if it has one."""

        def answer() -> None:
            if not pending.done():
                self._answer_here(wire.decode(verb, body), pending)

        if verb != "send" or len(body) <= UNCOUNTED_BYTES:
            answer()
        elif flow := self.flow_of(wire.session_in(body)):
            self._hub.turns.run(flow, answer)
        else:
            settle(pending, wire.GONE)

    def _other_holder(self, secret: str) -> str | None:
        match = _SECRET.fullmatch(secret)
        return match[1] if match and match[1] != self._hub.server_id else None

    def _refusal_to_relay(self, client: Client) -> Answer | None:
        if self._has_stopped:
            return wire.TRY_AGAIN
        polls = self._relayed_by_address[limit_key(client.address)]
        refused = self._admission.refusal_to_relay(polls)
        return wire.refusal(*refused) if refused else None

    def _count_relayed(self, client: Client, poll: wire.Poll, pending: Pending) -> None:
        address = limit_key(client.address)

        def count_off(_: Pending) -> None:
            del self._relayed[pending]
            self._hub.meter.relayed_polls -= 1
            self._relayed_by_address[address] -= 1
            if not self._relayed_by_address[address]:
                del self._relayed_by_address[address]

        self._relayed[pending] = (
            wire.delivery(poll.first) if isinstance(poll, wire.Receive) else wire.TRY_AGAIN
        )
        self._hub.meter.relayed_polls += 1
        self._relayed_by_address[address] += 1
        pending.add_done_callback(count_off)
