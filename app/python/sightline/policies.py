"""Output policies, which keep holograms from hiding hazards."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._support import Path, with_settings

Rows = NDArray[np.float32]
Policy = Path | Callable[[Rows], ArrayLike]


def named(observations: Rows) -> dict[str, Rows]:
    """The parts of one observation, or of rows of them, as views. Boxes come as `hologram` and `objects`."""
    width = observations.shape[-1]
    if width == _engine.box_observation_width:
        boxes = observations.reshape(*observations.shape[:-1], _engine.observed_boxes, -1)
        return {"hologram": boxes[..., 0, :], "objects": boxes[..., 1:, :]}
    return {
        name.replace("-", "_"): observations[..., first : first + count]
        for name, first, count in _engine.input_groups
        if first < width
    }


@with_settings(_engine.evaluate_settings)
def evaluate(
    policy: Policy | Mapping[str, Policy] = "shipped", *, boxes: bool = False, inputs: int = 0, **settings: Any
) -> dict[str, Any]:
    """Measures a policy as `sightline evaluate --json` does, or several, given by name, on the same episodes.

    A policy is a built-in name, a run's folder, an ONNX file, or a function from a row of observations for each
    hologram to a row of five actions for each. Episodes are played side by side, so a function must keep no state.
    It observes what an environment would with the same `perception` and `boxes`, unless `inputs` gives another width.
    """
    several = (
        policy
        if isinstance(policy, Mapping)
        else {getattr(policy, "__name__", "own") if callable(policy) else os.fspath(policy): policy}
    )
    policies = {name: each if callable(each) else os.fspath(each) for name, each in several.items()}
    return _engine.evaluate(policies, _engine.box_observation_width if boxes else inputs, settings)
