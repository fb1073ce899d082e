"""A run's trace, in words."""

from wartable_server.document import Closed
from wartable_server.store.contract import Snapshot, Verdict


def lines_of(trace):
    for time_s, who, what, details in trace:
        yield f"{time_s:8.3f} {who:8} {what} {'; '.join(map(_words, details))}".rstrip()


def _words(detail):
    return _message(detail) if isinstance(detail, dict) else _sync(*detail)


def _sync(sync, reply):
    asked = f"{sync.code} at {sync.commit_id.hex()[:6] or 'nothing'}"
    if sync.write:
        asked += f" writing {sync.write.commit_id.hex()[:6]}"
    if isinstance(reply, Snapshot) and isinstance(reply.document, Closed):
        return f"{asked}: closed"
    if isinstance(reply, Snapshot) and reply.document:
        return f"{asked}: now {reply.commit_id.hex()[:6]}, seq {reply.document.seq}"
    return f"{asked}: {'yes' if reply is Verdict.CURRENT else reply}"


def _message(message):
    words = [message["type"]]
    for name, value in message.items():
        if name == "events":
            words += [_event(event) for event in value]
        elif name == "room" and isinstance(value, dict):
            seats = " ".join(map(_seat, value["seats"]))
            words.append(f"[{value['code']} {value['phase']} host={value['host']} {seats}]")
        elif name == "tournament" and isinstance(value, dict):
            tables = " ".join(f"{t['room']}{t['players']}:{t['winners']}" for t in value["tables"])
            words.append(f"[{value['code']} {value['phase']} round {value['round']} {tables}]")
        elif name == "game" and isinstance(value, dict):
            words.append(f"[game {value['number']} step {value['step']} awaits {value['waiting']}]")
        elif name not in ("type", "message", "record", "counts"):
            words.append(f"{name}={value}")
    return " ".join(words)


def _event(event):
    if event["type"] == "revealed":
        return f"revealed({','.join(shown['card'] for shown in event['cards'])})"
    return f"{event['type']}({event.get('seat', '')})"


def _seat(seat):
    is_away = not (seat["connected"] or seat["walter"])
    marks = ["away"] * is_away + [mark for mark in ("covered", "auto") if seat[mark]]
    return "/".join([f"{seat['seat']}:{seat['name']}", *marks])
