"""A sample: what a release left in Redis, the keys to it, and what that release shows of it."""

import json
from base64 import b64decode, b64encode
from itertools import accumulate, pairwise
from operator import or_
from pathlib import Path

FOLDER = Path(__file__).with_name("samples")


def room_key(code):
    return f"wartable:room:{{{code}}}"


def read(path):
    sample = json.loads(path.read_bytes())
    return sample | {"looks": list(accumulate(sample.get("looks", []), or_))}


def write(path, sample):
    """Each look is saved as what has changed since the one before."""
    changes = [
        {name: seen for name, seen in look.items() if name not in before or before[name] != seen}
        for before, look in pairwise([{}, *sample.get("looks", [])])
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f'"{name}":{_compact(value)}' for name, value in sample.items() if name != "looks"]
    if changes:
        lines.append('"looks":[\n' + ",\n".join(map(_compact, changes)) + "\n]")
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def copy_out(redis):
    """Every field of every code's hash in base64, and the time that each has left."""
    codes = [name.decode()[-7:-1] for name in redis.client.keys(room_key("*"))]
    return {
        code: {
            "ttl_s": redis.client.ttl(room_key(code)),
            "fields": {
                name.decode("latin-1"): b64encode(value).decode()
                for name, value in redis.client.hgetall(room_key(code)).items()
            },
        }
        for code in codes
    }


def copy_in(redis, sample):
    for code, stored in sample["hashes"].items():
        fields = {n.encode("latin-1"): b64decode(value) for n, value in stored["fields"].items()}
        redis.client.delete(room_key(code))
        redis.client.hset(room_key(code), mapping=fields)
        redis.client.expire(room_key(code), stored["ttl_s"])
    for name, value in sample.get("heartbeats", {}).items():
        redis.client.set(name, value, ex=600)
