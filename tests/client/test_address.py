import pytest

from wartable_client.sdk.address import Address, locate


@pytest.mark.parametrize(
    ("typed", "socket_url"),
    [
        ("http://localhost:8765", "ws://localhost:8765/ws"),
        (" 192.168.1.5:8765 ", "ws://192.168.1.5:8765/ws"),
        ("HTTPS://War.Example/games/war", "wss://war.example/games/war/ws"),
        ("https://war.example/games/war/index.html?x=1", "wss://war.example/games/war/ws"),
        ("wss://war.example/games/war/ws", "wss://war.example/games/war/ws"),
        ("http://[::1]:9000/", "ws://[::1]:9000/ws"),
    ],
)
def test_a_server_may_be_named_in_any_usual_way(typed, socket_url):
    assert Address.parse(typed).socket_url == socket_url


@pytest.mark.parametrize(
    "typed", ["", "ftp://war.example", "http://", "host:port", "a b", "http://[", "h\x1bost"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="not a server's address"):
        Address.parse(typed)


def test_a_password_is_refused_without_being_repeated():
    with pytest.raises(ValueError, match="password") as caught:
        Address.parse("https://ada:hunter2@war.example/")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("room", "page_url"),
    [
        ("bcd-fgh", "http://usual.example/"),
        ("https://war.example/games/war/?room=BCDFGH", "https://war.example/games/war/"),
        ("war.example:8765/?utm=chat&watch=bcdfgh#top", "http://war.example:8765/"),
    ],
)
def test_a_link_names_its_own_server_and_a_code_does_not(room, page_url):
    assert locate(room, "usual.example") == (Address(page_url), "BCDFGH")


LINK = "https://war.example/games/war/?room=BCDFGH"


@pytest.mark.parametrize(
    "pasted",
    [
        *(f"{LINK}{end}" for end in ("”", "。", ".", ")", "%E2%80%9D", "\u200b\n", "。快来玩")),
        *(f"{before}{LINK}{after}" for before, after in ("“”", "<>", "「」", "\u2066\u2069")),
        f"Will you play? {LINK} See you at 5!",
        f"来玩吧{LINK}",
        LINK.replace("BCD", "BCD\u200b").replace("war.", "war\u200b."),
        LINK.replace("BCD", "BCD%E2%80%8B"),
        "".join(chr(ord(each) + 0xFEE0) for each in LINK),
    ],
    ids=ascii,
)
def test_a_link_is_found_however_it_was_pasted(pasted):
    assert locate(pasted, "usual.example") == (Address("https://war.example/games/war/"), "BCDFGH")


@pytest.mark.parametrize("pasted", ["“https://war.example/”", "https://war.example。\u200b"])
def test_so_is_a_servers_address(pasted):
    assert Address.parse(pasted) == Address("https://war.example/")


@pytest.mark.parametrize(
    "room", [f"{LINK}J", "", "ABCDEF", "https://war.example/", "war.example/?room=x"]
)
def test_what_is_no_room_is_refused(room):
    with pytest.raises(ValueError, match="not an invite link"):
        locate(room, "usual.example")
