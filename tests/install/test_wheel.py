import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.launching import Launch, get, unavailable

ROOT = Path(__file__).parents[2]
WEB = ROOT / "client" / "wartable_client" / "web"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.fixture
def scripts(tmp_path):
    """The commands of a new environment that holds the wheel, itself built from the sdist."""

    def uv(*arguments):
        result = run(sys.executable, "-m", "uv", *arguments, cwd=tmp_path)
        if result.returncode and "Failed to fetch" in result.stderr:
            unavailable(f"no package index can be reached: {result.stderr}")
        assert result.returncode == 0, result.stderr

    uv("build", "--python", sys.executable, "--out-dir", "dist", ROOT)
    uv("venv", "--python", sys.executable, "env")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    shutil.copy(ROOT / "requirements" / "run.txt", tmp_path)
    uv("pip", "install", "--python", "env", "--constraints", "run.txt", wheel)
    return tmp_path / "env" / "bin"


async def test_the_installed_wheel_serves_its_page_and_plays_a_game(scripts, tmp_path, connect):
    where = run(scripts / "python", "-c", "import wartable_server as s; print(s)", cwd=tmp_path)
    assert str(scripts.parent) in where.stdout
    for name in ("wartable", "wartable-server"):
        assert run(scripts / name, "--version", cwd=tmp_path).returncode == 0
    # Its help loads every subcommand, and so needs every dependency to be declared.
    assert "simulate" in run(scripts / "wartable", "--help", cwd=tmp_path).stdout

    flags = ("--data-dir", "data", "--limits", "off")
    with Launch(tmp_path / "elsewhere", *flags, program=[scripts / "wartable-server"]) as server:
        server.start()
        assert "<html" in get(server.url)
        for file in (*WEB.rglob("*.js"), *WEB.rglob("*.css")):
            assert get(server.url + file.relative_to(WEB).as_posix()) == file.read_text()

        player = await (await connect(server)).create(settings={"pace_ms": 0})
        await player.do("add_walter")
        await player.do("start")
        await player.do("auto", on=True)
        await player.until(lambda: player.game["result"], timeout_s=120)
        assert player.game["result"]["winners"]
        assert await asyncio.to_thread(server.terminate) == 0
