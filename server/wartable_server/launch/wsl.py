"""WSL 2 is a virtual machine. By default its address is one that only Windows can reach."""

import os
import platform
import subprocess

ADVICE = (
    "This is WSL 2, whose own address phones cannot reach, so invites leave it out: use --share, "
    "or set networkingMode=mirrored in .wslconfig and run `wsl --shutdown`, or forward the port "
    "from Windows and give Windows's address with --public-url."
)
_VARIABLES = ("WSL_DISTRO_NAME", "WSL_INTEROP")


def is_behind_nat() -> bool:
    release = platform.release()
    is_wsl = "microsoft" in release.lower() or any(name in os.environ for name in _VARIABLES)
    if not is_wsl or release.endswith("-Microsoft"):  # The latter is WSL 1, which has no NAT.
        return False
    try:
        mode = subprocess.run(
            ["wslinfo", "--networking-mode"], capture_output=True, text=True, timeout=5, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):  # A WSL too old for wslinfo has only NAT.
        return True
    return mode.strip() not in ("mirrored", "bridged")
