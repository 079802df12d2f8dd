"""Imports the probe from source text, since the kernel may be on another machine."""

from __future__ import annotations

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "_emr_spark"


class _Importer(MetaPathFinder, Loader):
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = {f"{PACKAGE}.{name}": text for name, text in sources.items()}
        self._sources[PACKAGE] = ""

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=name == PACKAGE)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        exec(compile(self._sources[name], f"<{name}>", "exec"), vars(module))


def install(sources: dict[str, str], secret_patterns: dict[str, Any]) -> None:
    if hasattr(sys.modules.get(PACKAGE), "probe"):
        return
    importer = _Importer(sources)
    sys.meta_path.insert(0, importer)
    try:
        importlib.import_module(f"{PACKAGE}.masking").use(secret_patterns)
        probe = importlib.import_module(f"{PACKAGE}.main").Probe()
        vars(sys.modules[PACKAGE])["probe"] = probe
    finally:
        sys.meta_path.remove(importer)
