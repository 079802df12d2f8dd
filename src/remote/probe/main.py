"""The operations that the browser can ask for."""

from __future__ import annotations

import platform
import sys
import threading
import time
import warnings
from contextlib import suppress
from typing import Any

from IPython.core.getipython import get_ipython

from . import aws, node_files, web
from .channel import Channel
from .guard import Guard, Policy
from .magics import Magics
from .problem import Problem
from .run import Changes, Run
from .session import Session

WAIT_SECONDS = 15
ANNOUNCE_SECONDS = 2
SCRIPT_NAME = "emr-spark-script"

# compile() would print its warnings into whichever cell is running.
warnings.filterwarnings("ignore", module=SCRIPT_NAME)


class Probe:
    def __init__(self) -> None:
        shell: Any = get_ipython()
        self._changes = Changes()
        self._run = Run(shell, self._changes)
        self._policy = Policy()
        self._sessions: dict[str, Session] = {}
        self._guards: dict[str, Guard] = {}
        self._kernel_livy: tuple[Any, web.Livy] | None = None
        self._magics = Magics(shell, self._track, self._sessions)
        shell.events.register("post_run_cell", self._after_cell)
        self._channel = Channel(
            shell.kernel,
            {
                "state": self._state,
                "refresh": self._refresh,
                "policy": self._set_policy,
                "touch": lambda name: self._sessions[name].touch(),
                "lease": self._lease,
                "stop": self._stop,
                "stopAfterRun": self._stop_after_run,
                "log": self._log,
                "livy": self._call_livy,
                "http": web.fetch,
                "aws": aws.call,
                "files": self._files,
                "compile": _compile,
                "versions": _versions,
            },
        )
        threading.Thread(target=self._announce, daemon=True).start()

    def start_again(self, name: str) -> None:
        """Called as a cell is, since sparkmagic must run on the main thread."""
        previous = self._sessions.get(name)
        if previous:
            if previous.alive:
                raise Problem("invalid", "the session is still alive")
            self._stop(name)
        self._magics.start(previous)

    def _track(self, name: str, source: Any) -> Session:
        if name in self._guards:
            self._guards[name].retire()
        session = self._sessions[name] = Session(name, source, self._run, self._changes)
        self._guards[name] = Guard(
            session, self._run, self._policy, lambda: self._stop(name)
        )
        self._changes.bump()
        return session

    def _after_cell(self, *_: Any) -> None:
        # IPython would print the error under the user's cell.
        with suppress(Exception):
            self._magics.catch_up()
            for session in self._sessions.values():
                session.abandon_statement()

    def _announce(self) -> None:
        while True:
            time.sleep(ANNOUNCE_SECONDS)
            if self._run.busy or any(g.leased for g in list(self._guards.values())):
                self._channel.announce()

    def _state(self, seen: int | None = None) -> dict[str, Any]:
        """Answers once there is news after version `seen`, or after a while."""
        self._changes.wait(seen, WAIT_SECONDS)
        run = self._run
        return {
            "version": self._changes.version,
            **self._magics.describe(),
            "running": {"cellId": run.cell_id, "since": run.changed_at}
            if run.busy
            else None,
            "guardedUntil": run.moved_at + self._policy.stall_seconds,
            "sessions": [s.describe() for s in list(self._sessions.values())],
        }

    def _refresh(self) -> dict[str, Any]:
        for session in list(self._sessions.values()):
            session.look()
        return self._state()

    def _set_policy(self, stall_seconds: float) -> None:
        self._policy.stall_seconds = stall_seconds
        self._changes.bump()

    def _lease(self, name: str, seconds: float) -> None:
        session = self._sessions[name]
        if seconds:
            session.touch()
            session.update(leaseUntil=time.time() + seconds, stopAfterRun=False)
        else:
            session.update(leaseUntil=None)

    def _stop(self, name: str) -> None:
        self._sessions[name].delete()
        self._magics.forget(self._sessions[name])

    def _stop_after_run(self, name: str, wanted: bool) -> None:
        self._sessions[name].update(stopAfterRun=wanted)

    def _log(self, name: str) -> list[str]:
        session = self._sessions[name]
        if session.look():
            session.keep_log()
        return session.log

    def _call_livy(self, name: str | None = None, **request: Any) -> Any:
        livy = self._livy(name)
        if livy is None:
            raise Problem("missing", "sparkmagic has no Livy endpoint yet")
        return livy.call(**request)

    def _files(self, wanted: dict[str, str], name: str | None = None) -> dict[str, Any]:
        livy = self._livy(name)
        return node_files.read(livy.url if livy else None, wanted)

    def _livy(self, name: str | None) -> web.Livy | None:
        endpoint = self._magics.endpoint
        if endpoint is None:
            return self._sessions[name].livy if name in self._sessions else None
        if self._kernel_livy is None or self._kernel_livy[0] is not endpoint:
            self._kernel_livy = (endpoint, web.Livy(endpoint))
        return self._kernel_livy[1]


def _versions() -> dict[str, str | None]:
    loaded = {
        name: getattr(sys.modules.get(name), "__version__", None)
        for name in ("sparkmagic", "ipykernel", "boto3")
    }
    return {"python": platform.python_version(), **loaded}


def _compile(source: str) -> dict[str, Any] | None:
    try:
        compile(source, SCRIPT_NAME, "exec", dont_inherit=True)
    except SyntaxError as error:
        return {"message": error.msg, "line": error.lineno}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"message": str(error), "line": None}
    return None
