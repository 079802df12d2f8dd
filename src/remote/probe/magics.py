"""All that the probe knows of sparkmagic's insides. A hook never fails a cell."""

from __future__ import annotations

import functools
import sys
import time
from contextlib import suppress
from typing import Any, Callable

from .problem import Problem
from .session import Session


class Magics:
    def __init__(
        self,
        shell: Any,
        track: Callable[[str, Any], Session],
        sessions: dict[str, Session],
    ) -> None:
        self._registry = shell.magics_manager.registry
        self._track = track
        self._sessions = sessions
        self._hooked = False
        self._starting_name = ""
        with suppress(ImportError):
            # In plain IPython, so that the hooks are in place before the first cell.
            import sparkmagic.livyclientlib.sparkcontroller  # noqa: F401
        self.catch_up()

    @property
    def endpoint(self) -> Any:
        """The kernel's own endpoint. Plain IPython has only its sessions'."""
        return getattr(self._kernel_magics, "endpoint", None)

    def describe(self) -> dict[str, Any]:
        if self._magics is None:
            return {"host": None}
        from sparkmagic.utils import configuration

        return {
            "host": "kernel" if self._kernel_magics else "ipython",
            "endpoint": self.endpoint and self.endpoint.url,
            "settings": configuration.session_configs(),
            # sparkmagic 0.20 has no defaults.
            "defaults": getattr(configuration, "session_configs_defaults", dict)(),
        }

    def catch_up(self) -> None:
        """Hooks sparkmagic once it is there, and tracks the sessions that it has."""
        if (
            not self._hooked
            and "sparkmagic.livyclientlib.sparkcontroller" in sys.modules
        ):
            self._hooked = True
            self._hook()
        for name, source in list(self._attached.items()):
            if name not in self._sessions or self._sessions[name].source is not source:
                self._track(name, source)

    def forget(self, session: Session) -> None:
        """Lets the next Spark cell start a session in place of this one."""
        # Its `stop` would wait up to 30 s for the thread to wake.
        heartbeat = session.source._heartbeat_thread
        if heartbeat:
            heartbeat.livy_session = None
        if self._attached.get(session.name) is session.source:
            del self._attached[session.name]
            if self._kernel_magics:
                self._kernel_magics.session_started = False

    def start(self, previous: Session | None) -> None:
        if self._kernel_magics:
            # Until this is cleared, sparkmagic only repeats a failed start's error.
            self._kernel_magics.fatal_error = False
            self._kernel_magics._do_not_call_start_session("")
        elif previous:
            source = previous.source
            self._magics.spark_controller.add_session(
                previous.name, source.endpoint, False, source.properties
            )
        else:
            raise Problem("invalid", "no session to start again")

    @property
    def _kernel_magics(self) -> Any:
        # ipykernel registers a class of its own under the same name.
        magics = self._registry.get("KernelMagics")
        return magics if hasattr(magics, "spark_controller") else None

    @property
    def _magics(self) -> Any:
        return self._kernel_magics or self._registry.get("RemoteSparkMagics")

    @property
    def _attached(self) -> dict[str, Any]:
        magics = self._magics
        return magics.spark_controller.session_manager.sessions if magics else {}

    def _find(self, endpoint: Any, session_id: int) -> list[Session]:
        return [
            session
            for session in list(self._sessions.values())
            if session.id == session_id and session.livy.url == endpoint.url
        ]

    def _hook(self) -> None:
        from sparkmagic.livyclientlib import livyreliablehttpclient, sparkcontroller

        client = livyreliablehttpclient.LivyReliableHttpClient
        _around(sparkcontroller.SparkController, "add_session", self._on_add)
        _around(sparkcontroller.LivySession, "start", self._on_start)
        _around(client, "delete_session", self._on_delete)
        _around(client, "post_statement", self._telling(Session.posted))
        _around(client, "get_statement", self._telling(Session.polled))

    def _on_add(self, call: Callable[[], Any], _: Any, name: str, *__: Any) -> Any:
        self._starting_name = name
        return call()

    def _on_start(self, call: Callable[[], Any], source: Any, *_: Any) -> Any:
        session = None
        # A name in use is refused only after the start; its holder goes on.
        with suppress(Exception):
            if self._starting_name not in self._attached:
                session = self._track(self._starting_name, source)
        if session is None:
            return call()
        session.update(createdAt=time.time(), activeAt=time.time())
        try:
            return call()
        except BaseException as error:
            # sparkmagic deletes the session next, and its log with it.
            if session.look():
                session.keep_log()
            failure = {"type": type(error).__name__, "message": str(error)[:2000]}
            session.update(startError=failure)
            if session.id is None:
                session.ended("deleted")
            raise

    def _on_delete(
        self, call: Callable[[], Any], client: Any, session_id: int, *_: Any
    ) -> Any:
        # Marked first, so that Livy's `shutting_down` is not taken for a death.
        sessions = [s for s in self._find(client.endpoint, session_id) if s.alive]
        for session in sessions:
            session.ended("deleted")
        try:
            return call()
        except BaseException:
            for session in sessions:
                session.update(end=None, endedAt=None)
            raise

    def _telling(
        self, tell: Callable[[Session, Any, float], None]
    ) -> Callable[..., Any]:
        """A hook that tells the session Livy's reply, and when it was asked for."""

        def hook(call: Callable[[], Any], client: Any, session_id: int, *_: Any) -> Any:
            asked_at = time.time()
            reply = call()
            with suppress(Exception):
                for session in self._find(client.endpoint, session_id):
                    tell(session, reply, asked_at)
            return reply

        return hook


def _around(owner: type, name: str, hook: Callable[..., Any]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def hooked(*args: Any, **options: Any) -> Any:
        return hook(lambda: original(*args, **options), *args, *options.values())

    setattr(owner, name, hooked)
