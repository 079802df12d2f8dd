"""Watches one session and keeps it alive, with or without a page open."""

from __future__ import annotations

import threading
import time
from typing import Callable

from .run import Run
from .session import STARTING_STATES, Session

TICK_SECONDS = 0.25
BUSY_LOOK_SECONDS = 1
IDLE_LOOK_SECONDS = 5
MAX_BACKOFF_SECONDS = 10
# A limit of one minute survives two failed attempts.
TOUCH_SECONDS = 15
# Between the cells of one run the kernel is idle for much less than this.
RUN_OVER_SECONDS = 3


class Policy:
    #: Keep-alive ends this long after a cell's progress last moved; 0 turns it off.
    stall_seconds: float = 8 * 3600


class Guard:
    def __init__(
        self, session: Session, run: Run, policy: Policy, stop: Callable[[], None]
    ) -> None:
        self._session = session
        self._run = run
        self._policy = policy
        self._stop = stop
        self._looked_at = 0.0
        self._failures = 0
        self._retired = threading.Event()
        threading.Thread(target=self._loop, daemon=True).start()

    @property
    def leased(self) -> bool:
        until = self._session.facts.get("leaseUntil") or 0
        return self._session.alive and time.time() < until

    def retire(self) -> None:
        self._retired.set()

    def _loop(self) -> None:
        while not self._retired.wait(TICK_SECONDS):
            # A session that is `gone` is still watched: its id may go to a stranger.
            if self._session.facts.get("end") not in (None, "gone"):
                return
            if self._session.id is not None and self._is_time_to_look():
                self._looked_at = time.time()
                try:
                    self._failures = 0 if self._act() else self._failures + 1
                except Exception:
                    # The session's facts say what failed. This thread must never end.
                    self._failures += 1

    def _is_time_to_look(self) -> bool:
        facts = self._session.facts
        starting = facts.get("state") in (None, *STARTING_STATES)
        settling = time.time() - self._run.changed_at < RUN_OVER_SECONDS + 2
        lively = self._session.alive and (self._run.busy or starting or settling)
        interval = BUSY_LOOK_SECONDS if lively else IDLE_LOOK_SECONDS
        backoff = min(2 ** min(self._failures, 10), MAX_BACKOFF_SECONDS)
        # `abs`, so that a clock set back does not silence the guard.
        return abs(time.time() - self._looked_at) >= max(interval, backoff)

    def _act(self) -> bool:
        session, run, now = self._session, self._run, time.time()
        run_over = not run.busy and now - run.changed_at > RUN_OVER_SECONDS
        if session.alive and session.facts.get("stopAfterRun") and run_over:
            self._stop()
            return True
        guarding = run.busy and now - run.moved_at < self._policy.stall_seconds
        due = abs(now - (session.facts.get("activeAt") or 0)) >= TOUCH_SECONDS
        if session.alive and due and (guarding or self.leased):
            session.touch()
            return True
        return session.look()
