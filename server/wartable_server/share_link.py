"""The state of `--share`'s tunnel. It changes as the server runs, so workers read it in a file."""

from pathlib import Path

import msgspec

from wartable_server.config import Config


class ShareLink(msgspec.Struct, frozen=True):
    url: str | None = None  # None while the tunnel is down
    is_udp_blocked: bool = False


def write(file: Path, link: ShareLink) -> None:
    draft = file.with_suffix(".new")
    draft.write_bytes(msgspec.json.encode(link))
    draft.replace(file)


def read(file: Path) -> ShareLink:
    try:
        return msgspec.json.decode(file.read_bytes(), type=ShareLink)
    except OSError:
        return ShareLink()


def public_url(config: Config) -> str | None:
    """Where anyone can reach the page at this moment, if anywhere."""
    return read(config.share_link_file).url if config.share_link_file else config.public_url
