"""Listen for the pages: on this machine alone or, with TLS, for others too."""

import ipaddress
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import flask
from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server

from brewgrade.errors import UserError
from brewgrade.marking.links import Links

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    host: str = LOOPBACK
    port: int = 0  # By default the last one used or, if that is taken, any.
    certificate: Path | None = None
    key: Path | None = None  # Not needed if the certificate's file holds it.

    def __post_init__(self) -> None:
        if self.key and not self.certificate:
            raise UserError("Give --certificate with --key.")
        if not self.certificate and not _is_loopback(self.host):
            raise UserError(
                f"Serving on {self.host} needs --certificate and --key, so that students' work "
                "and the markers' links do not cross the network in the clear."
            )

    def url(self, port: int) -> str:
        host = socket.getfqdn() if self.host in ("0.0.0.0", "::") else self.host
        host = f"[{host}]" if ":" in host else host
        return f"{'https' if self.certificate else 'http'}://{host}:{port}"


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _free_port(host: str) -> int:
    """Given port 0, Cheroot would bind in a way that keeps a restarted server off that port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, 0), family=family) as probe:
        return probe.getsockname()[1]


class _Tls(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        """Leave the handshake to a worker. Otherwise one silent connection would stall everyone."""
        secured = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secured, {"wsgi.url_scheme": "https"}


class _QuietServer(Server):
    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        """Broken connections are everyday events. Flask reports the faults that are ours."""


@contextmanager
def listening(app: flask.Flask, address: Address, links: Links) -> Iterator[tuple[Server, str]]:
    """A server that is ready to `serve`, and its address."""
    server = _QuietServer((address.host, 0), app, numthreads=16, request_queue_size=128)
    server.keep_alive_conn_limit = 200
    server.shutdown_timeout = 1
    server.max_request_header_size = 2**16
    if address.certificate:
        try:
            server.ssl_adapter = _Tls(str(address.certificate), address.key and str(address.key))
        except OSError as error:
            raise UserError(
                f"Cannot use {address.certificate}. It must be a PEM certificate, and --key its "
                "private key."
            ) from error
    for port in [address.port] if address.port else [links.read().port, 0]:
        with suppress(OSError):
            server.bind_addr = (address.host, port or _free_port(address.host))
            server.prepare()
            break
    else:
        raise UserError(
            f"Port {address.port} is not free, or {address.host} is not this machine. "
            "Leave out --port to take any."
        )
    try:
        links.remember_port(server.bind_addr[1])
        yield server, address.url(server.bind_addr[1])
    finally:
        server.stop()
