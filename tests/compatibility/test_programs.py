"""What was written for a release works with today's server, and with today's SDK."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

import wartable_client as sdk
from scripts import release as installer
from tests.compatibility.public_surface import surface
from tests.docs.test_examples import made_real
from tests.support.release import Release, missing_from
from wartable_engine import Rules, make_record

HERE = Path(__file__).parent
ALREADY_RUN = set()  # Most examples are the same in every release.


@pytest.fixture(scope="module", params=installer.COMMITS)
def release(request):
    """A test that needs one is skipped in a copy with no git history."""
    return Release(request.param)


@pytest.fixture(autouse=True)
def own_seat_file(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_SEATS", str(tmp_path / "seats.db"))


async def test_the_released_sdk_makes_every_request_of_todays_server(release, server):
    assert_went_well(await release.python(HERE / "program_for_1_0.py", server.url))


def assert_went_well(seen):
    played, stopped = seen["records"]
    assert seen["refusals"] == ["not_host", "bad_step", "not_playing"]
    assert seen["same_result"]
    steps = {"steps_seen": played["steps"], "steps": played["steps"]}
    proved = {"committed_first": True, "own_salt": True, **steps}
    assert {name: seen["proof"][name] for name in proved} == proved  # Later versions add fields.
    assert seen["battles"] == played["battles"]
    assert [player["name"] for player in stopped["players"]] == ["Ada", "Bo", "Cy"]
    assert {"Welcome", "Update", "Emoted"} <= set(seen["heard"])
    assert "Offline" not in seen["heard"]  # As it would be after a message that it could not read.


async def test_the_released_terminal_plays_and_its_verify_agrees(release, server, tmp_path):
    record = tmp_path / "game.json"
    flags = ("--name", "Ada", "--walters", 1, "--preset", "quick", "--pace-ms", 0)
    played = await release.run(
        "wartable", "play", "--server", server.url, "--record", record, *flags
    )
    assert played.returncode == 0, played.stderr
    assert "The record fits the commitment, your salt" in played.stdout
    assert (await release.run("wartable", "verify", record)).returncode == 0


async def test_the_first_verify_names_the_rule_that_it_does_not_know(server):
    async with sdk.create("Ada", rules={"pack": "numbers"}, server=server.url) as table:
        await table.add_walter()
        await table.start()
        await table.finish()
        refused = await Release("1.0").verify(await table.record())
    assert refused.returncode == 2
    assert "no rule 'pack'" in refused.stderr


async def test_the_programs_in_a_releases_docs_run_on_todays_sdk(release, server, tmp_path):
    programs = release.python_in_docs()
    assert len(programs) >= 6
    record = make_record(Rules(), [(0, "Ada"), (1, "Walter")], "0" * 64, "salt", None)
    (tmp_path / "game.json").write_text(json.dumps(record))
    for program in sorted(programs - ALREADY_RUN):
        async with made_real(program, server) as real:
            ran = await asyncio.to_thread(
                subprocess.run, [sys.executable, "-c", real], capture_output=True, cwd=tmp_path
            )
        assert ran.returncode == 0, program + ran.stderr.decode()
        ALREADY_RUN.add(program)


async def test_the_program_that_makes_every_request_runs_on_todays_sdk(server):
    command = [sys.executable, HERE / "program_for_1_0.py", server.url]
    assert_went_well(json.loads(await asyncio.to_thread(subprocess.check_output, command)))


async def test_every_public_name_parameter_and_flag_is_still_there(release):
    released, today = await release.python(HERE / "public_surface.py"), surface()
    version = await release.run("wartable", "--version")  # So it is not today's code twice.
    assert f" {release.version}" in version.stdout
    assert missing_from(today, released) == []
    assert needed_in(today, known=released) == needed_in(released, known=released)


def needed_in(tree, known, path=""):
    """The parameters and flags that must be given, of the functions and commands in `known`."""
    found = set()
    for name, branch in tree.items():
        if isinstance(branch, dict) and branch.get("needed") is True:
            found.add(f"{path}/{name}")
        elif isinstance(branch, dict) and name in known:
            found |= needed_in(branch, known[name], f"{path}/{name}")
    return found


def test_a_copy_with_no_history_says_so_and_skips(tmp_path, monkeypatch):
    monkeypatch.setattr(installer, "ROOT", tmp_path)
    monkeypatch.setattr(installer, "HOME", tmp_path)
    with (
        pytest.warns(UserWarning, match="COMPATIBILITY WAS NOT TESTED"),
        pytest.raises(pytest.skip.Exception, match="not in this copy's git history"),
    ):
        Release("1.0")
