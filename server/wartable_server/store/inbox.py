"""The channel on which a server hears from the others, and what is said on it."""

from collections.abc import Iterable

from wartable_server.store.contract import Changed, EmoteNotice, Notice, Parcel
from wartable_server.store.failure import CHANNEL_RIGHTS

NO_CHANNELS = (
    "The Redis user may not use channels, so players on different servers or workers wait "
    "seconds for each other's moves, and polling needs one worker or a sticky proxy: "
    f"give the user {CHANNEL_RIGHTS}."
)


def channel_of(server: str) -> str:
    return f"wartable:inbox:{server}"


def changed_text(codes: Iterable[str]) -> str:
    """sync.lua says the same."""
    return " ".join(["changed", *codes])


def emote_text(notice: EmoteNotice) -> str:
    return f"emote {notice.code} {notice.seat} {notice.emote}"


def parcel_text(parcel: Parcel) -> bytes:
    return b"parcel %b %b" % (parcel.sender.encode(), parcel.content)


def notice_in(message: bytes) -> Notice | None:
    if message.startswith(b"parcel "):
        sender, _, content = message.removeprefix(b"parcel ").partition(b" ")
        return Parcel(sender.decode("ascii", "replace"), content)
    match message.decode("ascii", "replace").split():
        case ["changed", *codes]:
            return Changed(codes)
        case ["emote", code, seat, emote] if seat.isdigit():
            return EmoteNotice(code, int(seat), emote)
    return None
