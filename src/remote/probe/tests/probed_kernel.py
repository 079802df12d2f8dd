"""Speaks to the probe as the browser does."""

import json
import time
from pathlib import Path
from queue import Empty

PROBE = Path(__file__).parent.parent
PATTERNS = PROBE.parent.parent / "core" / "secret-patterns.json"
PATIENCE = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class ProbedKernel:
    def __init__(self, client):
        self.client = client
        client.start_channels()
        client.wait_for_ready(timeout=2 * PATIENCE)
        self.names_before = self.names()
        self.install_messages = self.install()
        self.names_after = self.names()

    def install(self):
        sources = {path.stem: path.read_text() for path in PROBE.glob("*.py")}
        patterns = json.loads(PATTERNS.read_text())
        self.evaluate(
            f"(lambda scope: exec({sources['bootstrap']!r}, scope)"
            f" or scope['install']({sources!r}, {patterns!r}))({{}})"
        )
        return self.messages

    def names(self):
        return self.evaluate("sorted(globals())")

    def evaluate(self, expression):
        request = self.client.execute(
            "", silent=True, user_expressions={"value": expression}
        )
        value = self.finish(request)["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return value["data"]["text/plain"]

    def start(self, code, cell_id="a-cell"):
        content = {"code": code, "silent": False}
        message = self.client.session.msg(
            "execute_request", content, metadata={"cellId": cell_id}
        )
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def finish(self, request):
        """Waits for the reply, and keeps all that was published up to its end."""
        self.messages = []
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            self.messages.append(message)
            idle = message["content"].get("execution_state") == "idle"
            if idle and message["parent_header"].get("msg_id") == request:
                break
        while True:
            reply = self.client.get_shell_msg(timeout=PATIENCE)
            if reply["parent_header"]["msg_id"] == request:
                return reply["content"]

    def run(self, code):
        self.finish(self.start(code))
        return "".join(m["content"].get("text", "") for m in self.messages)

    def published(self):
        """The types of what was published since the last request ended."""
        types = []
        try:
            while True:
                types.append(self.client.get_iopub_msg(timeout=0)["msg_type"])
        except Empty:
            return types

    def send(self, action, **arguments):
        content = {
            "target_name": "jupyterlab-emr-spark",
            "operation": action,
            "arguments": arguments,
        }
        message = self.client.session.msg("comm_info_request", content)
        self.client.control_channel.send(message)
        return message["header"]["msg_id"]

    def ask(self, action, **arguments):
        request = self.send(action, **arguments)
        while True:
            reply = self.client.get_control_msg(timeout=PATIENCE)
            if reply["parent_header"]["msg_id"] == request:
                return reply["content"]

    def call(self, action, **arguments):
        reply = self.ask(action, **arguments)
        assert "problem" not in reply, reply["problem"]
        return reply["result"]

    def session(self):
        return self.call("refresh")["sessions"][0]
