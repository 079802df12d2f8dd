"""HTTP with limits on time and size. Only `Livy` carries credentials."""

from __future__ import annotations

import copy
import json
import pydoc
import time
from typing import Any, Iterable
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from .problem import Problem

SILENCE_SECONDS = 10
TOTAL_SECONDS = 25
# A Jupyter server takes at most 10 MiB in one message from a gateway.
MAX_REPLY_BYTES = 8 * 2**20
MAX_LOG_BYTES = 2**30
CHUNK_BYTES = 2**16
MAX_REDIRECTS = 3

_anonymous = requests.Session()
# YARN hangs up after some replies without saying so, as after a 404 from /conf.
_anonymous.headers["Connection"] = "close"


def fetch(url: str, method: str = "GET", body: Any = None, tail: int = 0) -> Any:
    """A YARN or Spark reply: JSON, or with `tail` the last bytes of a text."""
    headers = {"Accept": "text/plain, */*" if tail else "application/json"}
    return _read(_send(_anonymous, method, url, json=body, headers=headers), tail)


class Livy:
    """One endpoint, with the kernel's own authentication, headers and TLS settings."""

    def __init__(self, endpoint: Any) -> None:
        from sparkmagic.utils import configuration

        self.url: str = endpoint.url
        self._auth = endpoint.auth
        self._verify = not configuration.ignore_ssl_errors()
        if not self._verify:
            # As sparkmagic does; otherwise each request prints into a cell.
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
        self._client = requests.Session()
        # Livy's CsrfFilter refuses a POST or DELETE that lacks this header.
        self._client.headers["X-Requested-By"] = "jupyterlab-emr-spark"
        self._client.headers.update(configuration.custom_headers())
        # sparkmagic 0.20 has no adapters.
        options: Any = getattr(configuration, "http_session_config", dict)() or {}
        for entry in options.get("adapters") or []:
            adapter: Any = pydoc.locate(entry["adapter"])
            self._client.mount(entry["prefix"], adapter())

    def call(self, path: str, method: str = "GET", body: Any = None) -> Any:
        url = f"{self.url}/{path.lstrip('/')}"
        for _ in range(MAX_REDIRECTS):
            # requests would pass custom headers on to whichever host it is sent to.
            response = _send(
                self._client,
                method,
                url,
                json=body,
                auth=self._own_auth(),
                verify=self._verify,
                allow_redirects=False,
            )
            if not response.is_redirect:
                return _read(response)
            response.close()
            url = urljoin(url, response.headers["Location"])
            if urlsplit(url)[:2] != urlsplit(self.url)[:2]:
                break
        raise Problem("redirected", urlsplit(url).hostname)

    def _own_auth(self) -> Any:
        auth = copy.copy(self._auth)
        if isinstance(getattr(auth, "context", None), dict):
            # HTTPKerberosAuth keeps a handshake per host, which threads must not share.
            auth.context = {}
        return auth


def last_bytes(chunks: Iterable[bytes], tail: int = 0) -> bytes:
    """All of a stream, or with `tail` its end, read within the limits."""
    deadline = time.monotonic() + TOTAL_SECONDS
    limit = MAX_LOG_BYTES if tail else MAX_REPLY_BYTES
    kept = bytearray()
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > limit:
            raise Problem("too-large", f"{limit // 2**20} MiB")
        if time.monotonic() > deadline:
            raise Problem("timeout")
        kept += chunk
        if tail:
            del kept[: -min(tail, MAX_REPLY_BYTES)]
    return bytes(kept)


def _send(
    client: requests.Session, method: str, url: str, **options: Any
) -> requests.Response:
    try:
        return client.request(
            method, url, timeout=SILENCE_SECONDS, stream=True, **options
        )
    except requests.RequestException as error:
        raise _problem(error) from None


def _read(response: requests.Response, tail: int = 0) -> Any:
    try:
        with response:
            chunks = response.iter_content(CHUNK_BYTES)
            text = last_bytes(chunks, tail).decode(errors="replace")
    except requests.RequestException as error:
        raise _problem(error) from None
    if not response.ok:
        raise Problem("status", text, response.status_code)
    if tail:
        return text
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        raise Problem("garbled", text) from None


def _problem(error: requests.RequestException) -> Problem:
    cause = error.args[0] if error.args else None
    if isinstance(error, requests.exceptions.SSLError):
        return Problem("tls", error)
    # Only a failure to connect is wrapped in MaxRetryError: nothing was sent.
    if isinstance(cause, urllib3.exceptions.MaxRetryError):
        return Problem("unreachable", cause.reason)
    if isinstance(error, requests.Timeout) or isinstance(
        cause, urllib3.exceptions.TimeoutError
    ):
        return Problem("timeout")
    if isinstance(error, requests.TooManyRedirects):
        return Problem("redirected")
    return Problem("invalid" if isinstance(error, ValueError) else "cut-short", error)
