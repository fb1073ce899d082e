"""The real Caddy and nginx, on the configurations in deploy/, perhaps with a mistake put in."""

import shutil
from pathlib import Path

from tests.support.launching import unavailable
from tests.support.processes import ServerProcess

DEPLOY = Path(__file__).parents[2] / "deploy"


class _ReverseProxy(ServerProcess):
    def __init__(self, folder, *servers, edits=()):
        super().__init__(folder, redis_url=None)
        self.upstreams = [f"127.0.0.1:{server.port}" for server in servers]
        self.origin = self.url.rstrip("/")
        self._edits = dict(edits)

    def _program(self, name):
        return (
            shutil.which(name) or shutil.which(name, path="/usr/sbin") or unavailable(f"no {name}")
        )

    def _edited(self, name, edits):
        text = (DEPLOY / name).read_text()
        for old, new in (edits | self._edits).items():
            assert old in text, old
            text = text.replace(old, new)
        return text


class Caddy(_ReverseProxy):
    def command(self):
        config = self.folder / "Caddyfile"
        config.write_text(
            self._edited("Caddyfile", {"admin off": "admin off\ndefault_bind 127.0.0.1"})
        )
        return [
            "env",
            f"WARTABLE_SITE={self.origin}",
            f"WARTABLE_SERVERS={' '.join(self.upstreams)}",
            *(f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")),
            *(self._program("caddy"), "run", "--adapter", "caddyfile", "--config", config),
        ]


class Nginx(_ReverseProxy):
    @classmethod
    def under(cls, path, folder, server):
        """It serves nothing outside `path`."""
        edits = {"location / {": f"location / {{ return 404; }} location {path} {{"}
        proxy = cls(folder, server, edits=edits)
        proxy.url = proxy.origin + path
        return proxy

    def command(self):
        ours = {
            "listen 80;": f"listen 127.0.0.1:{self.port};",
            "127.0.0.1:8765": self.upstreams[0],
            "127.0.0.1:8766": self.upstreams[-1],
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}\n"
            f"http {{ access_log off; {folders}\n{self._edited('nginx.conf', ours)} }}"
        )
        return [self._program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
