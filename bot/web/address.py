"""Read where the chart is served: its public address, and the port behind that."""

import re
from typing import NamedTuple

from rules.base.errors import Refusal

DEFAULT_LISTEN = "127.0.0.1:8080"
_HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\]"
_URL = re.compile(rf"(?P<scheme>https?)://(?P<host>{_HOST})(?::(?P<port>[0-9]{{1,5}}))?/?")
_LISTEN = re.compile(rf"(?P<host>{_HOST}):(?P<port>[0-9]{{1,5}})")
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_PORTS = range(1, 65536)


class Address(NamedTuple):
    url: str  # as a browser writes it in `Origin`
    host: str  # to listen on
    port: int


def read_address(url: str, listen: str = "") -> Address | None:
    """Read the two settings. Without the first, the chart is not served."""
    if not url:
        return None
    found = _LISTEN.fullmatch(listen.lower() or DEFAULT_LISTEN)
    if not found or int(found["port"]) not in _PORTS:
        raise Refusal(f"`WEATHERGAGE_WEB_LISTEN` must be an address and a port, such as `{DEFAULT_LISTEN}`.")
    return Address(_origin(url), found["host"].strip("[]"), int(found["port"]))


def _origin(url: str) -> str:
    found = _URL.fullmatch(url.lower())
    if not found or int(found["port"] or 1) not in _PORTS:
        raise Refusal(
            "`WEATHERGAGE_WEB_URL` must be an address with no path, such as `https://chart.example.org`."
        )
    scheme, host, port = found.groups()
    if scheme == "http" and host not in _LOOPBACK:
        raise Refusal(
            "`WEATHERGAGE_WEB_URL` must begin with `https://`, or anyone on the way could take a player's seat. "
            "docs/hosting.md shows how to get such an address."
        )
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"
