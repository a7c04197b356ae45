import inspect
import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

Path = str | os.PathLike[str]
Documented = TypeVar("Documented")


def as_json(value: Any) -> str:
    """Paths become text, and NumPy's numbers and arrays plain ones."""
    return json.dumps(value, default=lambda other: other.tolist() if hasattr(other, "tolist") else os.fspath(other))


def with_settings(lines: str) -> Callable[[Documented], Documented]:
    """Ends a docstring with the settings as the engine declares them."""

    def document(target: Documented) -> Documented:
        target.__doc__ = f"{inspect.cleandoc(target.__doc__ or '')}\n\nSettings, as keywords:\n{lines}"
        return target

    return document
