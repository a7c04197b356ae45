"""Experiments on the safety of AR and the privacy of VR: the engine of the Sightline studio, with NumPy in and out."""

from importlib.util import find_spec

from . import _engine
from ._engine import InputError
from .motion import (
    HEAD,
    LEFT,
    RIGHT,
    Recording,
    audit,
    cost,
    disturb,
    read_recording,
    read_recordings,
    synthetic_people,
    write_recording,
)
from .pictures import compensate, flip, psnr, replay, ssim
from .policies import evaluate, named

__version__: str = _engine.version
__all__ = [
    "HEAD",
    "LEFT",
    "RIGHT",
    "InputError",
    "Recording",
    "audit",
    "compensate",
    "cost",
    "disturb",
    "evaluate",
    "flip",
    "named",
    "psnr",
    "read_recording",
    "read_recordings",
    "replay",
    "set_threads",
    "ssim",
    "synthetic_people",
    "write_recording",
]


def set_threads(threads: int) -> None:
    """Limits the engine's threads. 0 is every core."""
    _engine.set_threads(threads)


if find_spec("gymnasium") is not None:
    from .environments import register

    register()
