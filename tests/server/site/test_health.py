from types import SimpleNamespace

import pytest

from wartable_server.config import Config
from wartable_server.site.routes import _Site


@pytest.mark.parametrize(
    ("is_healthy", "is_stopping", "healthz", "livez"),
    [(True, False, 200, 200), (False, False, 503, 200), (True, True, 503, 503)],
)
async def test_a_server_lives_without_redis_but_not_while_it_stops(
    is_healthy, is_stopping, healthz, livez
):
    state = SimpleNamespace(is_healthy=is_healthy, is_stopping=is_stopping)
    site = _Site(Config(redis_url=""), state, None, None)
    assert (await site.health(None)).status_code == healthz
    assert (await site.life(None)).status_code == livez
