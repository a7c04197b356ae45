"""The compensator and the scores of its pictures, which are uint8 arrays of height × width × RGB."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._support import Path, as_json, with_settings
from .motion import Defence, Recording, _own_defence, read_recording


def psnr(reference: ArrayLike, picture: ArrayLike) -> float:
    """In dB. Equal pictures score 100."""
    return _engine.psnr(reference, picture)


def ssim(reference: ArrayLike, picture: ArrayLike) -> float:
    """With scikit-image's defaults."""
    return _engine.ssim(reference, picture)


def flip(reference: ArrayLike, picture: ArrayLike) -> float:
    """The mean of LDR-FLIP, from 0 for equal pictures to 1."""
    return _engine.flip(reference, picture)


def compensate(
    color: ArrayLike, depth: ArrayLike, source: Mapping[str, Any], target: Mapping[str, Any]
) -> NDArray[np.uint8]:
    """Redraws what the `source` camera saw as `target` would see it. `depth` is in metres, and 0 where unknown.

    A camera has `width`, `height`, `fx`, `fy`, `cx`, `cy` and a 4×4 `world_from_camera`, in OpenCV's convention.
    """
    return _engine.compensate(color, depth, as_json({"depth_scale": 1, "source": dict(source), "target": dict(target)}))


@with_settings(_engine.replay_settings)
def replay(
    recording: Recording | Path | None = None, defence: Defence | str | None = None, **settings: Any
) -> dict[str, Any]:
    """Plays a recording through a defence and the compensator, and scores it as `sightline replay --json` does.

    Without a recording it follows a synthetic walker. `defence` is as for `audit`.
    """
    if recording is not None and not isinstance(recording, Recording):
        recording = replace(read_recording(recording), name=str(recording))
    return _engine.replay(recording, _own_defence(defence, settings), settings)
