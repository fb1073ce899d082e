"""`python tether.py COMMAND...` runs a command for only as long as standard input stays open.

A tunnel that outlived a killed server would publish whatever listened on that port next.
"""

import os
import signal
import subprocess
import sys
import threading

_GRACE_S = 2.0


def main() -> None:
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    signal.signal(signal.SIGTERM, lambda number, frame: child.terminate())

    def end_with_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.terminate()
        threading.Event().wait(_GRACE_S)
        child.kill()

    threading.Thread(target=end_with_input, daemon=True).start()
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
