"""The listed EMR and S3 operations, each sent exactly once."""

from __future__ import annotations

import gzip
import json
import threading
import warnings
from typing import Any

from .problem import Problem
from .web import CHUNK_BYTES, SILENCE_SECONDS, TOTAL_SECONDS, last_bytes

OPERATIONS = {
    "emr": {
        "add_job_flow_steps",
        "cancel_steps",
        "describe_cluster",
        "get_managed_scaling_policy",
        "list_bootstrap_actions",
        "list_instance_fleets",
        "list_instance_groups",
        "list_steps",
    },
    "s3": {"get_object", "list_objects_v2", "put_object"},
}
KINDS = {
    "ConnectTimeoutError": "unreachable",
    "EndpointConnectionError": "unreachable",
    "ProxyConnectionError": "unreachable",
    "ReadTimeoutError": "timeout",
    "SSLError": "tls",
    "ResponseParserError": "garbled",
    "ParamValidationError": "invalid",
    "InvalidRegionError": "invalid",
    "ModuleNotFoundError": "missing",
    "NoCredentialsError": "missing",
    "NoRegionError": "missing",
    "PartialCredentialsError": "missing",
    "ProfileNotFound": "missing",
}

_clients: dict[tuple[str, str | None], Any] = {}
_lock = threading.Lock()

# On an old Python this would print into whichever cell is running.
warnings.filterwarnings("ignore", message="Boto3 will no longer support")


def call(
    service: str,
    operation: str,
    params: dict[str, Any],
    region: str | None = None,
    tail: int = 0,
) -> Any:
    if operation not in OPERATIONS.get(service, ()):
        raise Problem("invalid", f"{service} {operation} is not a listed operation")
    try:
        reply = getattr(_client(service, region), operation)(**params)
        if operation == "get_object":
            return _text(reply["Body"], params["Key"].endswith(".gz"), tail)
    except Problem:
        raise
    except Exception as error:
        # The next client reads the credentials afresh, in case they were renewed.
        _clients.pop((service, region), None)
        raise _problem(error) from None
    # boto3 takes a proxy's sign-in page for a success with no fields.
    metadata = reply.pop("ResponseMetadata")
    is_page = "html" in metadata["HTTPHeaders"].get("content-type", "")
    if is_page and not metadata.get("RequestId"):
        raise Problem("garbled", "<html>")
    return json.loads(json.dumps(reply, default=lambda date: date.isoformat()))


def _client(service: str, region: str | None) -> Any:
    with _lock:
        client = _clients.get((service, region))
        if client is None:
            import boto3
            from botocore.config import Config

            # EMR has no idempotency token, so a retry could add a step twice.
            config = Config(
                retries={"max_attempts": 0},
                connect_timeout=SILENCE_SECONDS,
                read_timeout=TOTAL_SECONDS,
            )
            client = boto3.Session().client(service, region_name=region, config=config)
            _clients[service, region] = client
        return client


def _text(body: Any, gzipped: bool, tail: int) -> str:
    stream = gzip.GzipFile(fileobj=body) if gzipped else body
    chunks = iter(lambda: stream.read(CHUNK_BYTES), b"")
    return last_bytes(chunks, tail).decode(errors="replace")


def _problem(error: Exception) -> Problem:
    response = getattr(error, "response", None)
    if isinstance(response, dict) and "Error" in response:
        # Where the reply is not AWS's own, boto3 gives its status as the code.
        code = response["Error"].get("Code") or ""
        return Problem(
            "status",
            response["Error"].get("Message", ""),
            response.get("ResponseMetadata", {}).get("HTTPStatusCode"),
            code if code and not code.isdigit() else None,
        )
    name = type(error).__name__
    return Problem(KINDS.get(name, "cut-short"), error, code=name)
