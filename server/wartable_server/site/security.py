"""The headers that confine the page, and the check on a host name before we repeat it."""

import re

# A name, an IPv4 address or a bracketed IPv6 address, and a port: nothing that could end a
# header, a CSP directive or an HTML attribute.
_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
)


def is_plain_host(host: str) -> bool:
    return _HOST.fullmatch(host) is not None


def security_headers(*hosts: str) -> dict[str, str]:
    """For a page that may have been reached by any of these hosts, which are untrusted text."""
    # Safari does not count a WebSocket as 'self'. Both schemes are named, since a proxy that we
    # were not told about may have added TLS. CSP has no way to write an IPv6 address or a "_".
    sockets = [
        f"{scheme}://{host}"
        for host in dict.fromkeys(hosts)
        if is_plain_host(host) and "[" not in host and "_" not in host
        for scheme in ("ws", "wss")
    ]
    connect_src = " ".join(["connect-src 'self'", *sockets])
    return {
        "Content-Security-Policy": "; ".join([*_POLICY, connect_src]),
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
        "Referrer-Policy": "same-origin",  # the page's address holds a room's code
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }
