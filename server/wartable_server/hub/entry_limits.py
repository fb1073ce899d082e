"""An address's limits on making rooms and guessing codes. Tournaments share them."""

from typing import TYPE_CHECKING

from wartable_protocol.errors import ErrorCode, Reason, RefusalError
from wartable_server.hub.replica import UNAVAILABLE

if TYPE_CHECKING:
    from wartable_server.hub.session import Session

# After these, something new has hit on a code that is in use.
CODE_IN_USE = (Reason.CODE_TAKEN, Reason.ROOM_CLOSED, Reason.IS_ROOM, Reason.IS_TOURNAMENT)
_TELLING = (ErrorCode.NO_SUCH_ROOM, ErrorCode.SEAT_GONE, ErrorCode.IS_TOURNAMENT)


def pay_for_new_room(session: "Session") -> None:
    """Raises a refusal if this session may not make one now."""
    new_rooms, now = session.quota.new_rooms, session.hub.clock.now()
    if session.is_inside:
        raise RefusalError(Reason.ALREADY_IN_ROOM)
    if not session.hub.is_healthy:  # Each doomed attempt would leave a room here, retrying.
        raise RefusalError(UNAVAILABLE.reason, retry_after_ms=UNAVAILABLE.retry_after_ms)
    if not new_rooms.allows(now):
        raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=new_rooms.wait_ms(now))


def needs_another_code(session: "Session", refusal: RefusalError) -> bool:
    """Takes the refusal of something new, and says whether to try again."""
    if refusal is UNAVAILABLE:  # Clients try again and again, which is no fault of theirs.
        session.quota.new_rooms.spend(session.hub.clock.now(), -1)
    return refusal.reason in CODE_IN_USE or refusal.code == ErrorCode.ROOM_DAMAGED


def refuse_if_deep_in_debt(session: "Session") -> None:
    """A round's tables are paid for afterwards, so that a class is not stopped half way."""
    new_rooms, now = session.quota.new_rooms, session.hub.clock.now()
    if wait_ms := new_rooms.wait_ms(now, tokens=-new_rooms.size):
        raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=wait_ms)


def is_limited_to_resuming(session: "Session", *, has_key: bool) -> bool:
    """After too many wrong codes, only a key that holds a seat gets in. Refuses one with none."""
    wait_ms = 0 if session.is_inside else session.quota.wrong_codes.wait_ms(session.hub.clock.now())
    if wait_ms and not has_key:
        raise RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms)
    return bool(wait_ms)


def turn_away(
    session: "Session", refusal: RefusalError, *, was_resume: bool, was_join: bool
) -> RefusalError:
    """Counts a wrong code. Past the limit, no answer tells any more about which codes exist."""
    wrong_codes, now = session.quota.wrong_codes, session.hub.clock.now()
    if refusal.code not in _TELLING or session.is_inside:
        return refusal
    wait_ms = wrong_codes.wait_ms(now)
    if was_resume and (wait_ms or was_join):
        return RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms or 1)
    if refusal.code == ErrorCode.NO_SUCH_ROOM:
        wrong_codes.spend(now)
    return refusal
