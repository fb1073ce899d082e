"""Prints what `cloudflared tunnel --url` prints, and opens no connection.

STAND_IN picks a mood, and so does a file called `offline`. Once connected, it logs whatever is
written to the file `say`.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path


def say(message):
    print(f"2030-01-01T00:00:00Z {message}", file=sys.stderr, flush=True)


mood = os.environ.get("STAND_IN")
protocol = "http2" if "http2" in sys.argv else "quic"
Path("cloudflared.json").write_text(json.dumps({"argv": sys.argv[1:], "env": list(os.environ)}))
say("INF Terms: https://www.cloudflare.com/website-terms/")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
if mood == "offline" or Path("offline").exists():
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host')
with Path("tunnels").open("ab") as tunnels:
    number = tunnels.tell() + tunnels.write(b".")
say("INF +--------------------------------------------+")
say(f"INF |  https://random-words-{number}.trycloudflare.com  |")
say("INF +--------------------------------------------+")
if mood in ("firewalled", "no UDP") and protocol == "quic":
    say('ERR Failed to dial a quic connection error="failed to dial to edge with quic: timeout"')
elif mood == "firewalled":
    say("ERR Unable to establish connection with Cloudflare edge")
else:
    if mood == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    say(f"INF Registered tunnel connection connIndex=0 protocol={protocol}")
    for _ in range(2000):  # More than a pipe holds.
        say("INF " + "chatter " * 10)
Path("cloudflared.idle").touch()
while True:
    if (script := Path("say")).exists():
        lines = script.read_text().splitlines()
        script.unlink()
        for line in lines:
            say(line)
    time.sleep(0.05)
