"""What strangers at other addresses cannot take from a newcomer, or from another worker."""

import asyncio
import json

from wartable_server.config import Limits
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.polling import wire
from wartable_server.net.polling.switchboard import Switchboard
from wartable_server.net.registry import Registry


async def test_watchers_from_a_few_addresses_keep_nobody_from_a_tournament(client):
    organiser = client()
    await organiser.ask("create_tournament", key=organiser.key, format="rounds")
    code, addresses = (
        organiser.latest("tournament")["code"],
        [AddressQuota(Limits()) for _ in "abcd"],
    )
    strangers, answer = [], "ok"
    while answer == "ok":
        strangers.append(stranger := client(addresses[len(strangers) % len(addresses)]))
        stranger.make_way = stranger.session.close
        answer = await stranger.ask("watch_tournament", tournament=code)
    assert await client().ask("watch_tournament", tournament=code) == "ok"
    assert sum(each.session.channel is None for each in strangers[:-1]) == 1


async def test_a_large_relayed_send_for_no_session_is_not_decoded(hub, monkeypatch):
    switchboard, pending = Switchboard(hub, Registry(Limits()), None), asyncio.Future()
    monkeypatch.setattr(wire, "decode", None)
    body = json.dumps({"session": "made up", "from": 0, "messages": [1] * 20_000})
    switchboard._answer_for_another("send", body.encode(), pending)
    assert pending.result() == wire.GONE
