"""What the kernel is running, and a counter that wakes whoever waits for news."""

from __future__ import annotations

import threading
import time
from typing import Any


class Changes:
    def __init__(self) -> None:
        self.version = 0
        self._condition = threading.Condition()

    def bump(self) -> None:
        with self._condition:
            self.version += 1
            self._condition.notify_all()

    def wait(self, seen: int | None, seconds: float) -> None:
        with self._condition:
            self._condition.wait_for(lambda: self.version != seen, seconds)


class Run:
    """The running cell, from IPython's events, which silent requests do not fire."""

    def __init__(self, shell: Any, changes: Changes) -> None:
        self.busy = False
        self.cell_id: str | None = None
        self.changed_at = time.time()
        self._moved_at = self.changed_at
        self._depth = 0
        self._shell = shell
        self._changes = changes
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)

    @property
    def moved_at(self) -> float:
        """When a cell last began, or a statement's progress last changed."""
        return max(self._moved_at, self.changed_at)

    def moved(self) -> None:
        self._moved_at = time.time()

    def _begin(self, *_: Any) -> None:
        # Magics such as %%capture run cells within a cell.
        self._depth += 1
        if self._depth == 1:
            self._set(True, self._shell.parent_header.get("metadata", {}).get("cellId"))

    def _end(self, *_: Any) -> None:
        # An empty cell ends without having begun.
        self._depth = max(0, self._depth - 1)
        if self.busy and not self._depth:
            self._set(False, None)

    def _set(self, busy: bool, cell_id: str | None) -> None:
        self.changed_at = time.time()
        self.busy = busy
        self.cell_id = cell_id
        self._changes.bump()
