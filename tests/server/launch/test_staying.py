"""A server that stays for years: its address changes, and its backups are restored."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.launching import get
from tests.support.processes import wait_until
from tests.support.redis_versions import needs_redis_7

MANUAL = Path(__file__).parents[3] / "docs" / "redis.md"
WITH_INTERFACES_FROM_A_FILE = """
import ipaddress, pathlib
from wartable_server import cli
from wartable_server.launch import addresses
read = pathlib.Path("address").read_text
addresses._interfaces = lambda: [("wlan0", ipaddress.ip_address(a)) for a in read().split()]
cli.main()
"""


def test_invites_follow_the_home_address(command, redis):
    program = [sys.executable, "-c", WITH_INTERFACES_FROM_A_FILE]
    server = command("--redis-url", redis.url, "--host", "0.0.0.0", program=program)
    (server.folder / "address").write_text("")
    server.start()
    for address in ("192.168.1.20", "192.168.1.77"):
        (server.folder / "address").write_text(address)
        url = f"http://{address}:{server.port}/"
        server.until_logged(f"new address.*{url}")
        wait_until(lambda url=url: json.loads(get(server.url + "api/info"))["invite_url"] == url)


async def test_the_manuals_backup_and_restore_work_and_stay_private(
    command, connect, redis, tmp_path
):
    needs_redis_7(redis.client, "folder of append-only files")
    section = MANUAL.read_text().partition("## Backup and restore")[2]
    *recipes, start = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    assert start == "wartable-server --data-dir restored\n"
    work = tmp_path / "work"
    work.mkdir()
    server = command("--data-dir", tmp_path / ".local/share/wartable").start()
    host = await (await connect(server)).create(name="Gran")
    for recipe in recipes:
        env = os.environ | {"HOME": str(tmp_path)}
        how = {"cwd": work, "env": env, "umask": 0o022, "check": True}
        await asyncio.to_thread(subprocess.run, ["sh", "-ec", recipe], **how)
    assert [path for path in work.rglob("*") if path.stat().st_mode & 0o077] == []

    files = work / "restored" / "appendonlydir"
    files.chmod(0o755)  # As a careless copy would leave it.
    restored = command("--data-dir", files.parent).start()
    await (await connect(restored)).resume(host.code, host.key)
    assert files.stat().st_mode & 0o077 == 0
