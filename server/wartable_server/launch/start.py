"""Start everything that a plan asks for, serve until told to stop, and stop it all in reverse."""

import logging
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_network

from wartable_server.config import Config, Plan
from wartable_server.launch import LaunchError, signals
from wartable_server.launch.addresses import WSL_ADVICE, Endpoint, is_behind_wsl_nat
from wartable_server.launch.banner import Banner, announce_new_link
from wartable_server.launch.home_address import HomeAddress, changes_logged
from wartable_server.launch.listeners import listen, raise_open_files_limit
from wartable_server.launch.worker import serve_here

log = logging.getLogger(__name__)


def start(plan: Plan) -> None:
    _check_platform(plan)
    signals.interrupt_on_stop()
    raise_open_files_limit()
    with suppress(KeyboardInterrupt), ExitStack() as running:
        listeners = listen(plan.host, plan.port, plan.workers)
        endpoint = Endpoint.of(listeners[0][0])
        if plan.metrics_port:
            from wartable_server.launch import metrics

            running.enter_context(metrics.exposed(plan))
        plan = replace(plan, config=_complete_config(plan, endpoint, running))
        banner = Banner(plan, endpoint)
        if plan.workers == 1:
            serve_here(plan, listeners[0], banner.announce, banner.note_health)
        else:
            from wartable_server.launch.supervisor import serve_in_workers

            serve_in_workers(plan, listeners, banner)


def _check_platform(plan: Plan) -> None:
    if sys.platform == "win32" and not plan.config.redis_url:
        raise LaunchError(
            "There is no Redis for Windows that the server could run by itself: "
            "name one with --redis-url, or run the server in WSL or a container."
        )
    if sys.platform == "win32" and plan.workers > 1:
        raise LaunchError("--workers needs Linux or macOS.")


def _complete_config(plan: Plan, endpoint: Endpoint, running: ExitStack) -> Config:
    """Start the private Redis and the tunnel, if wanted, and note where they turned out to be."""
    config = plan.config
    if not config.redis_url:
        from wartable_server.launch.private_redis import private_redis

        config = replace(config, redis_url=running.enter_context(private_redis(plan.data_dir)))
    if plan.share:
        from wartable_server.launch.tunnel import quick_tunnel

        tunnel = quick_tunnel(endpoint.local_url, partial(announce_new_link, plan))
        config = replace(
            config,
            share_link_file=running.enter_context(tunnel),
            trusted_proxies=(*config.trusted_proxies, ip_network(endpoint.local_address)),
        )
    if not plan.home_network or config.public_url or endpoint.address.is_loopback:
        return config
    if not is_behind_wsl_nat():
        running.enter_context(changes_logged(endpoint))
        return replace(config, home_address=HomeAddress(endpoint))
    if not plan.share:
        log.warning(WSL_ADVICE)
    return replace(config, is_behind_wsl_nat=not plan.share)
