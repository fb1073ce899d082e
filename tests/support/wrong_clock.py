"""A server that believes it is another time."""

import shutil
import subprocess
import time
from contextlib import closing
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection
from pathlib import Path

from tests.support.launching import unavailable
from tests.support.processes import ServerProcess


class ServerWithWrongClock(ServerProcess):
    def __init__(self, folder, redis_url, *, ahead_s, port=None):
        super().__init__(folder, redis_url, port=port)
        self.ahead_s = ahead_s

    def command(self):
        # `faketime` would stay as the parent and take our signals, so only its library is used.
        if not shutil.which("faketime"):
            unavailable("faketime is not installed")
        asking = ["faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"]
        library = subprocess.check_output(asking, text=True).strip()
        settings = ["FAKETIME_DISABLE_SHM=1", "FAKETIME_DONT_FAKE_MONOTONIC=1"]
        shift = [f"LD_PRELOAD={library}", f"FAKETIME={self.ahead_s:+}"]
        return ["env", *settings, *shift, *super().command()]

    def kill(self):
        super().kill()
        # The library leaves these behind, and a later `faketime` with the same id would fail.
        for leftover in Path("/dev/shm").glob(f"*faketime_s[eh]m_{self.pid}"):
            leftover.unlink()

    def measured_ahead_s(self):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", "/healthz")
            date = connection.getresponse().headers["Date"]
        return parsedate_to_datetime(date).timestamp() - time.time()
