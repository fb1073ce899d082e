"""The page's files alone, served in any version, and through a network that may lie."""

import json
import re
import shutil
from base64 import b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Thread

import wartable_client

WEB = Path(wartable_client.__file__).parent / "web"
FILTER_PAGE = b"<!doctype html><title>Blocked</title><p>Ask your teacher."


def digest_of(path):
    return b64encode(sha256(path.read_bytes()).digest()).decode()


class Site(ThreadingHTTPServer):
    """Serves the page under a path, as a proxy that may lose its server would."""

    PATH = "/games/war/"
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Answer)
        self.url = f"http://127.0.0.1:{self.server_port}{self.PATH}"
        self.folder = shutil.copytree(WEB, folder)
        self.version = "first"
        self.is_up = True
        # A pattern. A filter answers for these files with its own page, which browsers may keep.
        self.filtered = None

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def upgrade(self):
        """Every script gets another name, as after a change to the one that they all import."""
        assets = self.folder / "assets"
        before = {path.name: digest_of(path) for path in assets.glob("*.js")}
        for path in [*self.folder.glob("**/*.js"), self.folder / "index.html"]:
            text = re.sub(
                r"[\w-]++\.js\b", lambda at: "new-" * (at[0] in before) + at[0], path.read_text()
            )
            path.write_text(text.replace('version:"', 'version:"new-'))
            if path.name in before:
                path.rename(path.with_name(f"new-{path.name}"))
        worker = (self.folder / "sw.js").read_text()
        for name, digest in before.items():
            worker = worker.replace(digest, digest_of(assets / f"new-{name}"))
        (self.folder / "sw.js").write_text(worker)
        self.version = "second"


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        name = self.path.partition("?")[0].removeprefix(site.PATH) or "index.html"
        file = site.folder / name.lstrip("/")
        status, body, kind, caching = 200, b"", guess_type(name)[0], "no-store"
        if not site.is_up:
            status = 502
        elif site.filtered and re.search(site.filtered, name):
            body, kind, caching = FILTER_PAGE, "text/html", "max-age=86400"
        elif name in ("api/info", "healthz"):
            body = json.dumps({"page": site.version}).encode()
        elif file.is_file():
            body = file.read_bytes()
            if name == "index.html":
                body = body.replace(b"{{page}}", site.version.encode())
        else:
            status = 404
        self.send_response(status)
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Cache-Control", caching)
        self.end_headers()
        self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_):
        pass
