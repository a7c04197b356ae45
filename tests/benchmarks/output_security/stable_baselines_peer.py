"""Stable-Baselines3 on the tasks and settings of the ppoSpeed and pendulum benchmarks.

Usage: python stable_baselines_peer.py speed|pendulum
"""

import sys
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv


class FreeTask(gymnasium.Env):  # type: ignore[misc,type-arg,unused-ignore]
    """Costs next to nothing, so that only the learner is timed."""

    observation_space = gymnasium.spaces.Box(-1, 1, (64,))
    action_space = gymnasium.spaces.Box(-10, 10, (8,))
    observations = np.random.default_rng(0).uniform(-1, 1, (4096, 64)).astype(np.float32)
    steps = 0

    def reset(self, **_: Any) -> tuple[Any, dict[str, Any]]:
        return self.observations[0], {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.steps += 1
        return self.observations[self.steps % 4096], -float(action[0] ** 2), False, False, {}


def network(widths: list[int]) -> dict[str, Any]:
    return {"net_arch": {"pi": widths, "vf": widths}, "activation_fn": torch.nn.ReLU}


def speed() -> None:
    for threads in (1, 2):
        torch.set_num_threads(threads)
        for environments, buffer, batch, steps in ((1, 100, 10, 3000), (16, 2048, 256, 30720)):
            model = PPO(
                "MlpPolicy",
                DummyVecEnv([FreeTask] * environments),
                n_steps=buffer // environments,
                batch_size=batch,
                n_epochs=3,
                gae_lambda=0.99,
                ent_coef=5e-4,
                policy_kwargs=network([128] * 3),
                device="cpu",
            )
            model.learn(buffer)
            # The same clocks as ppoSpeed.
            clock = time.process_time if threads == 1 else time.perf_counter
            start = clock()
            model.learn(steps)
            rate = steps / (clock() - start)
            print(f"buffer {buffer}, batch {batch}, {threads} thread(s): {rate:.0f} steps/s")


def pendulum() -> None:
    torch.set_num_threads(1)
    for seed in range(1, 6):
        model = PPO(
            "MlpPolicy",
            make_vec_env("Pendulum-v1", 8, seed),
            learning_rate=1e-3,
            n_steps=256,
            batch_size=128,
            n_epochs=10,
            gamma=0.9,
            policy_kwargs=network([64, 64]),
            seed=seed,
            device="cpu",
        ).learn(102_400)
        mean, _ = evaluate_policy(model, make_vec_env("Pendulum-v1", 20, 1000), 100)
        print(f"return after 102400 steps, seed {seed}: {mean:.0f}")


if __name__ == "__main__":
    {"speed": speed, "pendulum": pendulum}[sys.argv[1]]()
