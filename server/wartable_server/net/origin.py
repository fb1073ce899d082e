"""Which pages may open a WebSocket."""

from urllib.parse import urlsplit

from wartable_server import share_link
from wartable_server.config import Config


def origin_is_allowed(origin: str, host: str, config: Config) -> bool:
    """Our own page may, under the `host` of the request or any address that we give out."""
    if "*" in config.allowed_origins:
        return True
    # The scheme is left open here, because a proxy in front of us may have ended TLS.
    ours = [f"http://{host}", f"https://{host}", share_link.public_url(config), config.network_url]
    allowed = {_site_of(url) for url in (*ours, *config.allowed_origins) if url}
    return _site_of(origin) in allowed - {None}


def _site_of(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname else None
