"""One Livy session: what is known of it, kept for after Livy has forgotten."""

from __future__ import annotations

import threading
import time
from collections import deque
from typing import Any

from .problem import Problem
from .run import Changes, Run
from .web import Livy

ENDED_STATES = ("shutting_down", "error", "dead", "killed", "success")
STARTING_STATES = ("not_started", "starting")
KEPT_STATEMENTS = 30
KEPT_LOG_LINES = 1000


class Session:
    def __init__(self, name: str, source: Any, run: Run, changes: Changes) -> None:
        self.name = name
        self.source = source
        self.livy = Livy(source.endpoint)
        self.facts: dict[str, Any] = {"appId": getattr(source, "_app_id", None)}
        self.log: list[str] = []
        self._statements: deque[dict[str, Any]] = deque(maxlen=KEPT_STATEMENTS)
        self._running_at = 0.0
        self._run = run
        self._changes = changes
        self._looking = threading.Lock()

    @property
    def id(self) -> int | None:
        # sparkmagic's id is -1 before the session is posted and after it is deleted.
        if self.source.id != -1:
            self.facts["id"] = self.source.id
        return self.facts.get("id")

    @property
    def alive(self) -> bool:
        over = self.facts.get("end") or self.facts.get("startError")
        return not over and self.facts.get("state") not in ENDED_STATES

    def update(self, **facts: Any) -> None:
        if any(self.facts.get(key) != value for key, value in facts.items()):
            self.facts.update(facts)
            self._changes.bump()

    def describe(self) -> dict[str, Any]:
        return {
            **self.facts,
            "id": self.id,
            "name": self.name,
            "endpoint": self.livy.url,
            "request": self.source.properties,
            "statements": [dict(statement) for statement in list(self._statements)],
        }

    def look(self) -> bool:
        """Asks Livy, and says whether it still lists this very session."""
        with self._looking:
            if self.id is None or self.facts.get("end") not in (None, "gone"):
                return False
            asked_at = time.time()
            try:
                reply = self.livy.call(f"sessions/{self.id}")
                if not isinstance(reply, dict) or "state" not in reply:
                    raise Problem("garbled", reply)
            except Problem as problem:
                self._failed(problem)
                return False
            if self._is_stranger(reply):
                # Otherwise sparkmagic would run cells in it, and delete it at shutdown.
                self.source.id = -1
                self.ended("replaced")
                return False
            self._saw(reply, asked_at)
            return True

    def touch(self) -> None:
        """Resets Livy's idle clock (InteractiveSessionServlet's `connect`)."""
        if not self.look() or not self.alive:
            raise self._not_there()
        asked_at = time.time()
        try:
            self.livy.call(f"sessions/{self.id}/connect", "POST")
        except Problem as problem:
            self.update(touchProblem=problem.describe())
            raise
        self.update(activeAt=asked_at, touchProblem=None)

    def delete(self) -> None:
        if self.look():
            self.keep_log()
            self.livy.call(f"sessions/{self.id}", "DELETE")
        elif not self.facts.get("end"):
            raise self._not_there()
        self.ended("stopped")

    def ended(self, how: str) -> None:
        # The first ending is the one to explain, unless it turns out to be a restart.
        if not self.facts.get("end") or how == "replaced":
            ended_at = self.facts.get("endedAt") or time.time()
            self.update(end=how, endedAt=ended_at, problem=None)

    def keep_log(self) -> None:
        try:
            reply = self.livy.call(f"sessions/{self.id}/log?size={KEPT_LOG_LINES}")
            self.log = list(reply["log"])
        except (Problem, KeyError, TypeError):
            pass  # What was kept before is all there is.

    def posted(self, reply: dict[str, Any], asked_at: float) -> None:
        statement = {"id": reply["id"], "cellId": self._run.cell_id, "progress": 0}
        self._statements.append({**statement, "state": "waiting", "postedAt": asked_at})
        self._run.moved()
        self.update(activeAt=asked_at)

    def polled(self, reply: dict[str, Any], asked_at: float) -> None:
        if not self._statements or self._statements[-1]["id"] != reply["id"]:
            return
        statement = self._statements[-1]
        news = {"state": reply["state"], "progress": reply.get("progress") or 0}
        if reply["state"] in ("waiting", "running", "cancelling"):
            self._running_at = asked_at
        else:
            news["endedAt"] = time.time()
            # Livy's clock restarted when the statement ended: no sooner than this.
            self.update(activeAt=max(self.facts["activeAt"], self._running_at))
        if any(statement.get(key) != value for key, value in news.items()):
            statement.update(news)
            self._run.moved()
            self._changes.bump()

    def abandon_statement(self) -> None:
        """sparkmagic has stopped waiting, as after an interrupt."""
        if self._statements and "endedAt" not in self._statements[-1]:
            self._statements[-1].update(state="cancelled", endedAt=time.time())
            self._changes.bump()

    def _is_stranger(self, reply: dict[str, Any]) -> bool:
        # After a restart Livy counts ids from 0 again (SessionManager.recover).
        if reply["state"] == "recovering":
            return False
        if self.facts["appId"]:
            return bool(reply.get("appId") != self.facts["appId"])
        had_started = self.facts.get("state") not in (None, *STARTING_STATES)
        starts_again = had_started and reply["state"] in STARTING_STATES
        return self.facts.get("end") == "gone" or starts_again

    def _saw(self, reply: dict[str, Any], asked_at: float) -> None:
        state = reply["state"]
        ending = state in ENDED_STATES
        if state != self.facts.get("state"):
            self.keep_log()
        if state in STARTING_STATES:
            # YARN says why it waits only until the application is killed for waiting.
            self.update(startingLog=reply.get("log"))
        self.facts["seenAt"] = asked_at
        self.update(
            state=state,
            appId=reply.get("appId") or self.facts["appId"],
            reply={key: value for key, value in reply.items() if key != "log"},
            endedAt=(self.facts.get("endedAt") or asked_at) if ending else None,
            end=None,
            problem=None,
            refusedAt=None,
        )

    def _failed(self, problem: Problem) -> None:
        # Livy's own 404 is JSON; a proxy's page says nothing about the session.
        if problem.status == 404 and problem.detail.lstrip()[:1] in ("{", '"'):
            self.ended("gone")
            return
        if problem.kind == "unreachable" and not self.facts.get("refusedAt"):
            self.update(refusedAt=time.time())
        known = self.facts.get("problem") or {}
        if (known.get("kind"), known.get("status")) != (problem.kind, problem.status):
            self.update(problem=problem.describe())

    def _not_there(self) -> Problem:
        problem = self.facts.get("problem")
        return Problem(**problem) if problem else Problem("invalid", "no live session")
