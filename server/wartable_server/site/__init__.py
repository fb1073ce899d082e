"""Everything that the server says over plain HTTP: the page, its API and the health check."""

from wartable_server.site.routes import create_site

__all__ = ["create_site"]
