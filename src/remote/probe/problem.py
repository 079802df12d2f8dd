"""Why a request failed, as data. The browser words it."""

from __future__ import annotations

from typing import Any

DETAIL_LENGTH = 2000


class Problem(Exception):
    def __init__(
        self,
        kind: str,
        detail: object = "",
        status: int | None = None,
        code: str | None = None,
    ) -> None:
        super().__init__(kind)
        self.kind = kind
        self.detail = str(detail)[:DETAIL_LENGTH]
        self.status = status
        self.code = code

    def describe(self) -> dict[str, Any]:
        return dict(vars(self))

    @staticmethod
    def of(error: BaseException) -> Problem:
        if isinstance(error, Problem):
            return error
        return Problem("kernel", f"{type(error).__name__}: {error}")
