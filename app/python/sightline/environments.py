"""Gymnasium environments. The agent steers one hologram of an AR scene, ten times a second."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._support import with_settings
from .policies import Rows, named

Reward = Callable[[dict[str, Rows], dict[str, Rows], Rows], ArrayLike]

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}
VECTOR_METADATA: dict[str, Any] = {**METADATA, "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
PICTURE_WIDTH = 640
# The engine's limits on speed, fading and shrinking are reached within this.
ACTION_BOUND = 2.0
# Only a box that passes beside the eye comes near this.
OBSERVATION_BOUND = 1e4


class _Batch:
    """What the single and the vector form share. Everything has a row for each environment."""

    def __init__(
        self, count: int, reward: Reward | str | None, render_mode: str | None, settings: dict[str, Any]
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise _engine.InputError('render_mode: expected "rgb_array" or None')
        self.own_reward = reward if callable(reward) else None
        self.engine = _engine.Environments(
            count, {**settings, "reward": reward} if isinstance(reward, str) else settings
        )
        self.term_names = self.engine.reward_terms
        self.observation_space = gymnasium.spaces.Box(
            -OBSERVATION_BOUND, OBSERVATION_BOUND, (self.engine.observation_width,), np.float32
        )
        self.action_space = gymnasium.spaces.Box(-ACTION_BOUND, ACTION_BOUND, (_engine.action_width,), np.float32)
        self.ended = np.zeros(count, bool)

    def reset(self, seeds: ArrayLike) -> Rows:
        self.ended = np.zeros_like(self.ended)
        return self.engine.reset(seeds)

    def step(self, actions: ArrayLike) -> tuple[Rows, NDArray[np.float64], NDArray[np.bool_], Rows]:
        observations, terms, ended = self.engine.step(actions)
        if self.own_reward is None:
            rewards = terms.sum(axis=1, dtype=np.float64)
        else:
            own = self.own_reward(
                dict(zip(self.term_names, terms.T)), named(observations), np.asarray(actions, np.float32)
            )
            rewards = np.where(self.ended, 0.0, np.asarray(own, np.float64))
            if rewards.shape != ended.shape or not np.isfinite(rewards).all():
                raise _engine.InputError("the reward must be one finite number for each environment")
        self.ended = ended.copy()
        return observations, rewards, ended, terms


@with_settings(_engine.environment_settings)
class HologramEnv(gymnasium.Env):
    """One hologram, picked anew for each episode. Episodes end only by running out of time.

    `reward` is "cover", "paper", or a function of your own: `reward(terms, observation, action)`. It gets the built-in
    weighted terms by name, the named parts of the new observation, and the action, each with a row for each environment.
    """

    metadata = METADATA

    def __init__(self, reward: Reward | str | None = None, render_mode: str | None = None, **settings: Any) -> None:
        self._batch = _Batch(1, reward, render_mode, settings)
        self.render_mode = render_mode
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Rows, dict[str, Any]]:
        super().reset(seed=seed)
        return self._batch.reset([self.np_random.integers(2**63)])[0], {}

    def step(self, action: ArrayLike) -> tuple[Rows, float, bool, bool, dict[str, Any]]:
        observations, rewards, ended, terms = self._batch.step(np.asarray(action)[np.newaxis])
        return (
            observations[0],
            float(rewards[0]),
            False,
            bool(ended[0]),
            dict(zip(self._batch.term_names, terms[0].tolist())),
        )

    def render(self) -> Any:
        return self._batch.engine.picture(0, PICTURE_WIDTH) if self.render_mode else None


class HologramVectorEnv(gymnasium.vector.VectorEnv):
    """Many `HologramEnv`s, stepped in one call on every core. One that has ended starts anew at its next step."""

    metadata = VECTOR_METADATA

    def __init__(
        self, num_envs: int = 1, reward: Reward | str | None = None, render_mode: str | None = None, **settings: Any
    ) -> None:
        self._batch = _Batch(num_envs, reward, render_mode, settings)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rows, dict[str, Any]]:
        if seed is None:
            return self._batch.reset(self.np_random.integers(2**63, size=self.num_envs)), {}
        # Each starts as a single environment does with its seed.
        seeds = (
            [int(seed) + index for index in range(self.num_envs)] if isinstance(seed, int | np.integer) else list(seed)
        )
        super().reset(seed=int(seeds[0]))
        return self._batch.reset([np.random.default_rng(each).integers(2**63) for each in seeds]), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Rows, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        observations, rewards, ended, terms = self._batch.step(actions)
        return observations, rewards, np.zeros(self.num_envs, bool), ended, dict(zip(self._batch.term_names, terms.T))

    def render(self) -> Any:
        return (
            tuple(self._batch.engine.picture(index, PICTURE_WIDTH) for index in range(self.num_envs))
            if self.render_mode
            else None
        )


def register() -> None:
    """sightline/Windshield-v0 and the like, and sightline/Scenario-v0, whose `scenario` may be any project."""
    for scenario in [*_engine.scenarios, "all"]:
        name = "Scenario" if scenario == "all" else scenario.title().replace("-", "")
        gymnasium.register(
            f"sightline/{name}-v0",
            f"{__name__}:HologramEnv",
            vector_entry_point=f"{__name__}:HologramVectorEnv",
            kwargs={"scenario": scenario},
        )
