"""Run the game server in this process."""

import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from wartable_server import app
from wartable_server.hub.pulse import Pulse
from wartable_server.launch import LaunchError, lifeline, signals
from wartable_server.launch.plan import Plan
from wartable_server.meter import Meter
from wartable_server.net.steering import Inbox
from wartable_server.store import StoreError


def serve_here(
    plan: Plan,
    listeners: Sequence[socket.socket],
    on_ready: Callable[[], None],
    inboxes: Sequence[Inbox] = (),
) -> None:
    """Serve until a stop signal. One of several workers also stops when its lifeline is cut."""

    async def serve() -> None:
        meter = Meter()
        async with AsyncExitStack() as running:
            stop = running.enter_context(signals.stop_event())
            if plan.metrics_port:
                from wartable_server.launch import metrics

                await running.enter_async_context(metrics.recording(meter))

            def begin(pulse: Pulse) -> None:
                if plan.workers > 1:
                    pulse.tell_other_workers = lifeline.say_health
                    lifeline.listen(on_health=pulse.hear_from_other_worker, on_cut=stop.set)
                on_ready()

            await app.serve(plan.config, listeners, inboxes, stop, meter, begin)

    try:
        app.run(serve())
    except StoreError as error:
        raise LaunchError(str(error)) from None
