"""Chosen keys from the primary node's files, which may also hold passwords."""

from __future__ import annotations

import json
import os
import re
import socket
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

FILES = {
    "livy": "etc/livy/conf/livy.conf",
    "spark": "etc/spark/conf/spark-defaults.conf",
    "yarn": "etc/hadoop/conf/yarn-site.xml",
    "jobFlow": "mnt/var/lib/info/job-flow.json",
    "instance": "mnt/var/lib/info/extraInstanceData.json",
}
PROPERTY = re.compile(r"^[ \t]*([^\s#!=:][^\s=:]*)[ \t]*[=:]?[ \t]*(.*?)[ \t]*$", re.M)


def read(livy_url: str | None, wanted: dict[str, str]) -> dict[str, Any]:
    """For each readable file, the entries whose key matches its pattern."""
    # These files describe this machine's cluster, which need not be the attached one.
    if livy_url and not _is_this_machine(urlsplit(livy_url).hostname):
        return {}
    root = Path(os.environ.get("EMR_SPARK_NODE_ROOT", "/"))
    found = {}
    for name, pattern in wanted.items():
        path = root / FILES[name]
        try:
            entries = _parse(path)
            age = time.time() - path.stat().st_mtime
        except (OSError, ValueError, ElementTree.ParseError):
            continue
        chosen = {k: v for k, v in entries.items() if re.match(pattern, k)}
        found[name] = {"entries": chosen, "age": age}
    return found


def _parse(path: Path) -> dict[str, Any]:
    if path.suffix == ".json":
        return dict(json.loads(path.read_bytes()))
    if path.suffix == ".xml":
        return {
            entry.findtext("name", "").strip(): entry.findtext("value", "").strip()
            for entry in ElementTree.parse(path).iter("property")
        }
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    # In a Java properties file a trailing backslash continues the line.
    return dict(PROPERTY.findall(re.sub(r"(?m)^(?![#!])(.*)\\\n\s*", r"\1", text)))


def _is_this_machine(host: str | None) -> bool:
    try:
        with socket.socket() as test:
            test.bind((host, 0))
    except (OSError, TypeError):
        return False
    return True
