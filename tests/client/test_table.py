"""Every request of the SDK, on a line that behaves."""

import asyncio
import ssl
import subprocess

import pytest

import wartable_client as sdk
from tests.support.meddler import Meddler
from tests.support.processes import free_port
from tests.support.tables import next_notice
from wartable_client.sdk import state


async def test_the_views_show_a_request_as_soon_as_it_returns(server):
    async with sdk.create("Ada", rules={"jokers": True}, server=server.url) as table:
        assert (table.seat, table.is_host, table.game, table.can_flip) == (0, True, None, False)
        await table.add_walter()
        await table.add_walter()
        await table.remove(1)
        assert [seat.seat for seat in table.room.seats] == [0, 2]
        await table.configure(settings={"locked": True})
        assert table.room.settings["locked"]
        assert table.room.rules["jokers"]
        await table.start()
        assert table.can_flip
        await table.flip()
        assert table.game.step == 2
        await table.auto()
        assert table.room.seats[0].auto
        assert (await table.history()).counts[0] == [27, 27]
        assert await table.ping() > 0


async def test_a_refusal_has_its_code_and_sentence_and_the_table_plays_on(server):
    async with sdk.create("Ada", server=server.url) as table:
        with pytest.raises(sdk.RefusedError, match="jokerz") as caught:
            await table.configure(rules={"jokerz": True})
        assert caught.value.code == sdk.ErrorCode.BAD_RULES
        with pytest.raises(sdk.RefusedError) as caught:
            await table.remove(0)
        assert (caught.value.code, caught.value.reason) == ("bad_seat", "seat_not_removable")
        with pytest.raises(ValueError, match="4096 bytes"):
            await table.configure(rules={"mode": "x" * 5000})
        await table.add_walter()


async def test_entering_fails_with_the_reason(server):
    with pytest.raises(sdk.RefusedError) as caught:
        async with sdk.watch("ZZZZZZ", server=server.url):
            pass
    assert caught.value.code == "no_such_room"
    with pytest.raises(sdk.UnreachableError, match="could not connect"):
        async with sdk.create("Ada", server=f"127.0.0.1:{free_port()}"):
            pass
    with pytest.raises(sdk.UnreachableError, match="404"):
        async with sdk.create("Ada", server=f"{server.url}elsewhere"):
            pass
    with pytest.raises(ValueError, match="A name is"):
        sdk.create(" ")
    with pytest.raises(ValueError, match="encoding"):
        sdk.create("Ada", encoding="xml")


async def test_closing_keeps_the_seat_and_leaving_gives_it_up(server):
    async with sdk.create("Ada", server=server.url) as first:
        pass
    with pytest.raises(sdk.ClosedError):
        await first.add_walter()
    async with sdk.resume(first.invite_link, first.key) as second:
        assert second.seat == 0
        await second.leave()
        assert [notice async for notice in second][-1] == sdk.Left("left")
        with pytest.raises(sdk.ClosedError):
            await second.until(lambda: second.game)


async def test_a_spectator_is_counted_hears_emotes_and_sits_down(server):
    async with sdk.create("Ada", server=server.url) as ada, sdk.watch(ada.watch_link) as bo:
        await ada.until(lambda: ada.spectators == 1)
        await ada.emote("wave")
        assert await next_notice(bo, sdk.Emoted) == sdk.Emoted(0, "wave")
        await bo.sit("Bo")
        assert bo.seat == 1


async def test_a_claim_waits_for_the_answer(server):
    async with sdk.create("Ada", server=server.url) as ada, sdk.watch(ada.watch_link) as asker:
        async with sdk.join(ada.invite_link, "Bo"):
            await ada.start()
        await asker.until(lambda: asker.game and not asker.room.seats[1].connected)

        async def answer(allow):
            await ada.until(lambda: ada.room.claims)
            await ada.answer_claim(ada.room.claims[0], allow=allow)

        refusal, _ = await asyncio.gather(
            asker.claim(1, "Bo"), answer(False), return_exceptions=True
        )
        assert (refusal.code, asker.seat) == ("seat_gone", None)
        await asyncio.gather(asker.claim(1, "Bo"), answer(True))
        assert asker.can_flip


async def test_a_reader_that_falls_behind_gets_the_whole_picture(server, monkeypatch):
    monkeypatch.setattr(state, "MAX_BACKLOG", 4)
    async with sdk.create("Ada", server=server.url) as table:
        await table.add_walter()
        await table.start()
        for _ in range(8):
            await table.flip()
    welcome, *updates = [notice async for notice in table]
    assert welcome.game.step > 1
    assert 0 < len(updates) < 4
    assert [each.seq - welcome.seq for each in updates] == list(range(1, len(updates) + 1))
    assert updates[-1].game == table.game


async def test_a_failing_condition_harms_only_its_waiter(server):
    async with sdk.create("Ada", server=server.url) as table:
        waiting = asyncio.create_task(table.until(lambda: 1 / (len(table.room.seats) - 2) > 0))
        await table.add_walter()
        with pytest.raises(ZeroDivisionError):
            await waiting
        assert table.online


async def test_a_proxy_in_the_environment_is_not_used_for_this_machine(server, monkeypatch):
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with sdk.create("Ada", server=server.url) as table:
        assert table.online


@pytest.fixture
def certificate(tmp_path):
    """One file with a self-signed certificate for 127.0.0.1 and its key."""
    command = "openssl req -x509 -newkey ed25519 -nodes -keyout - -subj /CN=test -addext"
    made = subprocess.run(
        [*command.split(), "subjectAltName=IP:127.0.0.1"], capture_output=True, check=True
    )
    path = tmp_path / "certificate.pem"
    path.write_bytes(made.stdout)
    return path


async def test_links_work_over_https_and_under_a_sub_path(server, certificate):
    serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    serving.load_cert_chain(certificate)
    trusting = {"ssl": ssl.create_default_context(cafile=certificate)}
    async with Meddler(server).running(serving) as front:
        async with sdk.create("Ada", server=f"{front.url}games/war", **trusting) as ada:
            assert ada.invite_link == f"{front.url}games/war/?room={ada.room.code}"
            async with sdk.join(ada.invite_link, "Bo", **trusting):
                assert front.paths == ["/games/war/ws", f"/games/war/ws?room={ada.room.code}"]
        with pytest.raises(sdk.UnreachableError, match="certificate"):
            async with sdk.watch(ada.watch_link):
                pass
