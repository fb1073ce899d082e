"""WSL 2's own address is of no use to a phone."""

import json
import platform

import pytest

from tests.support.launching import get
from wartable_server.admin.doctor import check_url
from wartable_server.launch.addresses import WSL_ADVICE, is_behind_wsl_nat

WSL_2 = "5.15.167.4-microsoft-standard-WSL2"


def install_wslinfo(folder, mode):
    program = folder / "wslinfo"
    program.write_text(f"#!/bin/sh\necho {mode}\n")
    program.chmod(0o755)


@pytest.mark.parametrize(
    ("release", "mode", "expected"),
    [
        (WSL_2, "nat", True),
        (WSL_2, None, True),
        (WSL_2, "mirrored", False),
        ("4.4.0-19041-Microsoft", None, False),
        ("6.1.0-28-amd64", None, False),
    ],
)
def test_only_wsl_2_in_its_default_mode_is_out_of_reach(
    monkeypatch, tmp_path, release, mode, expected
):
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("WSL_DISTRO_NAME", "WSL_INTEROP"):
        monkeypatch.delenv(name, raising=False)
    if mode:
        install_wslinfo(tmp_path, mode)
    assert is_behind_wsl_nat() == expected


async def test_it_offers_no_address_and_says_what_to_do(command, redis, tmp_path):
    install_wslinfo(tmp_path, "nat")
    env = {"PATH": tmp_path, "WSL_DISTRO_NAME": "Debian"}
    server = command("--redis-url", redis.url, "--host", "0.0.0.0", env=env).start()
    assert server.log.count("networkingMode=mirrored") == 1
    assert "█" not in server.log
    assert json.loads(get(server.url + "api/info"))["invite_url"] is None
    assert [each.text for each in await check_url(server.url) if not each.ok] == [WSL_ADVICE]
