"""The `wartable-server` command as a person runs it: any flags, any environment, any signal."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.processes import PATIENCE_S, WITHOUT_PROXY, Process, wait_until


class Launch(Process):
    """It leads a process group, as a terminal's foreground job does."""

    def __init__(self, folder, *flags, env=(), port=None, program=None):
        super().__init__(folder, port)
        self.flags = flags
        self.program = program or [sys.executable, "-m", "wartable_server"]
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("WARTABLE_", "REDIS_URL"))
        } | {name: str(value) for name, value in dict(env).items()}
        self.url = f"http://127.0.0.1:{self.port}/"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self._descendants = set()

    def command(self):
        return [*self.program, "--port", str(self.port), *map(str, self.flags)]

    def is_ready(self):
        return "is ready" in self.log

    def begin(self):
        """Starts it, and waits for nothing."""
        with (self.folder / "log").open("wb") as log:
            self.child = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def start(self):
        self.begin()
        wait_until(lambda: self.child.poll() is not None or self.is_ready(), self.command())
        assert self.child.poll() is None, self.log
        return self

    def refusal(self):
        """Runs a command that must fail, and returns the one line that says why."""
        assert self.begin().child.wait(PATIENCE_S) != 0, self.log
        [line] = [line for line in self.log.splitlines() if " info " not in line]
        assert line.startswith("Error: ")
        return line

    def descendants(self):
        with suppress(psutil.NoSuchProcess):
            if self.child and self.child.poll() is None:
                found = psutil.Process(self.pid).children(recursive=True)
                self._descendants.update(found)
                return [process for process in found if is_alive(process)]
        return []

    def kill(self):
        self.descendants()
        super().kill()

    def press_ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def until_logged(self, pattern):
        return wait_until(lambda: re.search(pattern, self.log), pattern)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.child:
            self.kill()
        for process in self._descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def is_alive(process):
    """An orphan that has ended stays a zombie where nothing reaps it, as in many containers."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def until_ended(*processes):
    wait_until(lambda: not any(map(is_alive, processes)), f"the end of {processes}")


def get(url):
    with WITHOUT_PROXY.open(url, timeout=PATIENCE_S) as response:
        return response.read().decode()


def unavailable(reason):
    """Skips a test that this machine cannot run, except in CI, where every test must."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
