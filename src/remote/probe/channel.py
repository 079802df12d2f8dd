"""Requests from the browser, on the control channel so that a busy kernel answers."""

from __future__ import annotations

import threading
import time
from typing import Any, Callable

from .masking import mask
from .problem import Problem

TARGET = "jupyterlab-emr-spark"


class Channel:
    def __init__(self, kernel: Any, operations: dict[str, Callable[..., Any]]) -> None:
        self._kernel = kernel
        self._operations = operations
        self._send = kernel.session.send
        self._usual_handler = kernel.control_handlers.get("comm_info_request")
        kernel.session.send = self._send_unless_our_status
        kernel.control_handlers["comm_info_request"] = self._handle

    def announce(self) -> None:
        """Tells a reloaded page that the probe is here. Counts as kernel activity."""
        content = {"comm_id": TARGET, "data": {}}
        self._send(self._kernel.iopub_socket, "comm_msg", content)

    def _send_unless_our_status(
        self, stream: Any, msg_or_type: Any, *args: Any, **options: Any
    ) -> Any:
        # Our `idle` would make a gateway think the kernel idle, and cull it mid-cell.
        if msg_or_type == "status" and _is_ours(options.get("parent")):
            return None
        return self._send(stream, msg_or_type, *args, **options)

    def _handle(self, stream: Any, ident: Any, message: dict[str, Any]) -> Any:
        if not _is_ours(message):
            return self._usual_handler and self._usual_handler(stream, ident, message)
        arguments = (stream, ident, message, time.time())
        # Interrupts share this channel, so the reply is sent later, from a thread.
        threading.Thread(target=self._answer, args=arguments, daemon=True).start()
        return None

    def _answer(
        self, stream: Any, ident: Any, message: dict[str, Any], received: float
    ) -> None:
        reply: dict[str, Any] = {"status": "ok", "comms": {}, "received": received}
        try:
            request = message["content"]
            operation = self._operations[request["operation"]]
            reply["result"] = mask(operation(**request["arguments"]))
            # Fail here, where the browser can be told, on what cannot be sent.
            content = self._kernel.session.pack(reply)
        except Exception as error:
            reply.update(result=None, problem=mask(Problem.of(error).describe()))
            content = self._kernel.session.pack(reply)
        # A ZeroMQ socket belongs to its own thread.
        stream.io_loop.add_callback(
            self._send, stream, "comm_info_reply", content, message, ident
        )


def _is_ours(message: Any) -> bool:
    content = message.get("content") if isinstance(message, dict) else None
    return isinstance(content, dict) and content.get("target_name") == TARGET
