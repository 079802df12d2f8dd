"""Servers on loopback. The Livy answers with replies captured from Livy 0.7.1."""

import json
import re
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Request = namedtuple("Request", "method path headers")


class FakeService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.requests = []
        # By path: (status, body) or (status, body, headers), or a function for one.
        self.replies = {}

    def answer(self, request):
        return 200, {}

    def count(self, suffix):
        return sum(request.path.endswith(suffix) for request in self.requests)

    def handle_error(self, *_):
        pass  # The probe hangs up on a reply that is too large.


class FakeLivy(FakeService):
    def reset(self):
        super().reset()
        self.session = None
        self.statements = 0
        # While cleared, statements stay running.
        self.hold = threading.Event()
        self.hold.set()

    def answer(self, request):
        method, path, _ = request
        if (method, path) == ("POST", "/sessions"):
            self.session = {
                "id": 0,
                "name": None,
                "appId": "application_1798899241581_0003",
                "owner": None,
                "proxyUser": None,
                "state": "idle",
                "kind": "pyspark",
                "appInfo": {"driverLogUrl": None, "sparkUiUrl": None},
                "log": ["\nYARN Diagnostics: "],
            }
            return 201, self.session
        if not self.session or not re.match(r"/sessions/0\b", path):
            return 404, {"msg": "Session '0' not found."}
        if method == "DELETE":
            self.session = None
            return 200, {"msg": "deleted"}
        if "/log" in path:
            return 200, {"id": 0, "from": 0, "total": 1, "log": self.session["log"]}
        if path.endswith("/statements"):
            self.statements += 1
            return 201, {"id": self.statements, "state": "waiting", "progress": 0.0}
        if "/statements/" in path:
            state = "available" if self.hold.is_set() else "running"
            output = {"status": "ok", "execution_count": 0, "data": {"text/plain": "1"}}
            return 200, {"id": self.statements, "state": state, "output": output}
        return 200, self.session


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers)
        self.server.requests.append(request)
        reply = self.server.replies.get(self.path, self.server.answer)
        status, body, *extra = reply(request) if callable(reply) else reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(*extra)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, *_):
        pass
