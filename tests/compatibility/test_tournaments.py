"""A server of version 1.0 would give a table a host and a rematch, so it must keep out."""

from tests.support.tournaments import Cup, own_table


async def test_the_released_server_refuses_a_tournament_and_its_tables(
    server, released_server, connect
):
    cup = await Cup(connect, server).open(2)
    await cup.next_round()
    old, ada = await connect(released_server), cup.players[0]
    assert await old.refused("watch", room=cup.code) == "room_damaged"
    assert await old.refused("resume", room=own_table(ada)["room"], key=ada.key) == "room_damaged"
    await cup.play_round()
