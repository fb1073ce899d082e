"""What was written against version 1.0 works with today's server, and the other way round."""

import asyncio
from pathlib import Path

import pytest

import wartable_client as sdk
from scripts import release as installer
from tests.client.screen import terminal
from tests.compatibility.public_surface import surface
from tests.support.release import Release, missing_from
from wartable_engine import verify_record

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def own_seat_file(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_SEATS", str(tmp_path / "seats.db"))


async def test_the_released_sdk_makes_every_request_of_todays_server(release, server):
    seen = await release.python(HERE / "program_for_1_0.py", server.url)
    played, stopped = seen["records"]
    assert seen["refusals"] == ["not_host", "bad_step", "not_playing"]
    assert seen["same_result"]
    steps = {"steps_seen": played["steps"], "steps": played["steps"]}
    assert seen["proof"] == {"committed_first": True, "own_salt": True, **steps}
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


async def test_the_released_verify_names_the_rule_that_it_does_not_know(release, server):
    async with sdk.create("Ada", rules={"pack": "numbers"}, server=server.url) as table:
        await table.add_walter()
        await table.start()
        await table.finish()
        refused = await release.verify(await table.record())
    assert refused.returncode == 2
    assert "no rule 'pack'" in refused.stderr


async def test_todays_sdk_plays_on_the_released_server(released_server):
    async with (
        sdk.create("Ada", rules={"mode": "quick"}, server=released_server.url) as ada,
        sdk.join(ada.invite_link, "Bo") as bo,
    ):
        await ada.add_walter()
        await ada.configure(settings={"pace_ms": 0})
        await ada.start()
        await ada.flip()
        assert ada.game.awaited == [1]
        await bo.auto()
        await ada.until(lambda: ada.game.step > 1)
        assert 1 not in ada.game.awaited
        with pytest.raises(sdk.RefusedError) as refused:
            await bo.finish()
        assert refused.value.reason == "not_host"
        await asyncio.gather(ada.play_out(), bo.play_out())
        record = await ada.record()
        assert ada.verify(record).own_salt
        assert verify_record(record).differences == ()


async def test_todays_terminal_changes_rules_on_the_released_server(released_server):
    async with terminal(released_server) as ada:
        await ada.press("r")
        await ada.shows("House rules", "Save")
        await ada.press("tab", "tab", "2", "ctrl+s")
        await ada.shows("Cards face down in a war: 2")


async def test_every_public_name_parameter_and_flag_is_still_there(release):
    released, today = await release.python(HERE / "public_surface.py"), surface()
    assert "Paused" not in released["wartable_client"]  # So it is not today's code twice.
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
    monkeypatch.setattr(installer, "FOLDER", tmp_path / "release")
    with (
        pytest.warns(UserWarning, match="COMPATIBILITY WAS NOT TESTED"),
        pytest.raises(pytest.skip.Exception, match="not in this copy's git history"),
    ):
        Release()
