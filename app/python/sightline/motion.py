"""Recordings of head and hands, defences that disturb them, and the audit that attacks them."""

import copy
import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._support import Path, with_settings

HEAD, LEFT, RIGHT = range(3)


@dataclass
class Recording:
    """Metres and seconds, right-handed with Y up. A device faces its own −Z."""

    time: NDArray[np.float64]
    poses: NDArray[np.float64]
    """By row, then by HEAD, LEFT and RIGHT: x, y, z and a quaternion's x, y, z, w. NaN where a device is untracked."""
    name: str = ""
    person: str = ""
    session: str = ""
    has_positions: bool = True
    has_orientations: bool = True

    @property
    def positions(self) -> NDArray[np.float64]:
        return self.poses[..., :3]

    @property
    def orientations(self) -> NDArray[np.float64]:
        return self.poses[..., 3:]


Defence = Callable[..., Recording | ArrayLike]
Recordings = Path | Sequence[Recording]


@with_settings(_engine.read_settings)
def read_recording(path: Path, **settings: Any) -> Recording:
    """Reads one file, or a folder with a file for each device."""
    return _engine.read_recordings(os.fspath(path), False, settings)[0]


@with_settings(_engine.read_settings)
def read_recordings(folder: Path, **settings: Any) -> list[Recording]:
    """Reads every recording below a folder, with its person and session."""
    return _engine.read_recordings(os.fspath(folder), True, settings)


def write_recording(path: Path, recording: Recording, *, overwrite: bool = False) -> None:
    """Atomically, in the NTHU layout. It takes `overwrite` to replace a file that something else wrote."""
    _engine.write_recording(os.fspath(path), recording, overwrite)


def synthetic_people(people: int = 12, sessions: int = 3, seconds: float = 40) -> list[Recording]:
    """Made-up people, to try things on. Their floor is at 0."""
    return _engine.synthetic_people(people, sessions, seconds)


@with_settings(_engine.disturb_settings)
def disturb(recording: Recording, mechanism: str = "mask", **settings: Any) -> Recording:
    """What an app would see, row for row."""
    return _engine.disturb(recording, {**settings, "mechanism": mechanism})


def cost(truth: Recording, released: Recording) -> dict[str, float | None]:
    """How far the released poses are from the true ones, with the keys of `sightline disturb`."""
    return _engine.cost(truth, released)


@with_settings(_engine.audit_settings)
def audit(
    raw: Recordings,
    defence: Defence | str | None = None,
    *,
    attacker: Any = None,
    released: Recordings | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """How often people are named from whole recordings, before and after a defence, as `sightline audit --json` says.

    `defence` is a mechanism's name, or a function `defence(recording)` or `defence(recording, random)` that returns
    the released poses or a Recording, row for row. It is called from several threads, and `random` is a NumPy generator.
    `attacker` is an estimator with `fit`, and `predict_proba`, `decision_function` or `predict`. It joins the built-in
    attackers as "own" and "own-informed". The neural one is left out, since it needs our libtorch.
    """
    return _engine.audit(_as_given(raw), _own_defence(defence, settings), attacker, _as_given(released), settings)


def _as_given(recordings: Recordings | None) -> str | list[Recording] | None:
    if isinstance(recordings, str | os.PathLike):
        return os.fspath(recordings)
    return None if recordings is None else list(recordings)


def _own_defence(defence: Defence | str | None, settings: dict[str, Any]) -> Defence | None:
    """A name goes into the settings instead."""
    if not isinstance(defence, str):
        return defence
    settings["mechanism"] = defence
    return None


def _apply(defence: Defence, recording: Recording, seed: int) -> Recording:
    parameters = inspect.signature(defence).parameters.values()
    needed = [each for each in parameters if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD]
    # Each recording gets its own noise from one seed.
    random = np.random.default_rng([seed, *recording.name.encode()])
    released = defence(recording, random) if len(needed) > 1 else defence(recording)
    if released is None:
        raise _engine.InputError("the defence returned nothing: return the released poses")
    return released if isinstance(released, Recording) else replace(recording, poses=np.asarray(released))


def _fit(
    estimator: Any, windows: NDArray[np.float32], people: NDArray[np.int32]
) -> Callable[[NDArray[np.float32]], Any]:
    fitted = copy.deepcopy(estimator)
    fitted.fit(windows, people)

    def score(unknown: NDArray[np.float32]) -> Any:
        if hasattr(fitted, "predict_proba"):
            # A floor keeps one confident mistake from ruling a recording's mean.
            return np.log(np.asarray(fitted.predict_proba(unknown)) + 0.01)
        if hasattr(fitted, "decision_function"):
            scores = np.asarray(fitted.decision_function(unknown))
            return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return np.eye(people.max() + 1)[fitted.predict(unknown)]

    return score
