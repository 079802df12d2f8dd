"""Masks secrets before they leave the kernel. The patterns are the browser's own."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

_mask = ""
_key: re.Pattern[str]
_texts: list[re.Pattern[str]] = []


def use(patterns: dict[str, Any]) -> None:
    global _mask, _key, _texts
    _mask = patterns["mask"]
    _key = re.compile(patterns["key"], re.IGNORECASE)
    _texts = [re.compile(pattern, re.IGNORECASE) for pattern in patterns["text"]]


def mask(value: Any, key: Any = None) -> Any:
    """A copy of JSON-like data, less its secrets."""
    if isinstance(value, dict):
        return {name: mask(item, name) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        # In `[key, value]` and `["--password", value]`, the item before is the key.
        return [mask(item, before) for before, item in zip([None, *value], value)]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(key, str) and len(key) < 200 and _is_secret(key):
        return _mask
    if isinstance(value, str):
        return _mask_short(value) if len(value) < 200 else _mask_text(value)
    return value


@lru_cache(maxsize=4096)
def _is_secret(key: str) -> bool:
    return " " not in key and "=" not in key and bool(_key.search(key))


def _mask_text(text: str) -> str:
    for pattern in _texts:
        text = pattern.sub(lambda match: match.group(1) + _mask, text)
    return text


# Replies repeat the same short strings, poll after poll.
_mask_short = lru_cache(maxsize=8192)(_mask_text)
