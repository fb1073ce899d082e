"""The server, which on SIGUSR1 also writes down what is alive in it: census.py FILE FLAGS..."""

import asyncio
import gc
import json
import signal
import sys
from collections import Counter
from pathlib import Path

from wartable_server.cli import main
from wartable_server.room import view


def take_census(path):
    view._commitment_of.cache_clear()  # It is bounded, but larger than a test can fill.
    gc.collect()
    kinds = Counter(map(type, gc.get_objects()))
    census = {
        "ours": {kind.__name__: n for kind, n in kinds.items() if "wartable_" in repr(kind)},
        "tasks": len(asyncio.all_tasks()),
        "blocks": sys.getallocatedblocks(),  # This counts what the collector does not track, too.
    }
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(census))
    draft.replace(path)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: take_census(Path(sys.argv[1])))
    main(sys.argv[2:])
