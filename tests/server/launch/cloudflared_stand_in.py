"""Prints what `cloudflared tunnel --url` prints, and opens no connection. STAND_IN picks a mood."""

import json
import os
import signal
import sys
from pathlib import Path


def say(message):
    print(f"2030-01-01T00:00:00Z {message}", file=sys.stderr, flush=True)


mood = os.environ.get("STAND_IN")
Path("cloudflared.json").write_text(json.dumps({"argv": sys.argv[1:], "env": list(os.environ)}))
say("INF Terms: https://www.cloudflare.com/website-terms/")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
if mood == "offline":
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no host')
say("INF +------------------------------------------------+")
say("INF |  https://four-random-words.trycloudflare.com   |")
say("INF +------------------------------------------------+")
if mood == "firewalled":
    say("ERR Failed to dial a quic connection")
else:
    if mood == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    say("INF Registered tunnel connection connIndex=0 protocol=quic")
    for _ in range(2000):  # More than a pipe holds.
        say("INF " + "chatter " * 10)
Path("cloudflared.idle").touch()
signal.pause()
