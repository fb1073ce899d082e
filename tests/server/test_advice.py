import logging

from wartable_server.advice import Advice


def test_each_kind_of_advice_is_given_at_once_and_then_once_a_minute(caplog):
    log, now = logging.getLogger(__name__), 0
    proxy, disk = Advice(log, lambda: now), Advice(log, lambda: now)
    for now in range(130):
        proxy.give("proxy at %d", now)
        if now >= 100:
            disk.give("disk at %d", now)
    assert caplog.messages == ["proxy at 0", "proxy at 60", "disk at 100", "proxy at 120"]
