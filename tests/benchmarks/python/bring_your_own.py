"""Trains Stable-Baselines3 on an environment as it is, exports the policy, and has the command line evaluate it.

PYTHONPATH=build/python python tests/benchmarks/python/bring_your_own.py build/sightline [STEPS]
"""

import json
import subprocess
import sys
import tempfile
import time

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import sightline


class Deterministic(torch.nn.Module):
    def __init__(self, policy: torch.nn.Module) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, observation: torch.Tensor) -> torch.Tensor:
        return self.policy(observation, deterministic=True)


torch.set_num_threads(1)
sightline.set_threads(1)
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 400_000
environments = make_vec_env("sightline/Windshield-v0", n_envs=16, seed=1)
model = PPO(
    "MlpPolicy",
    environments,
    n_steps=128,
    batch_size=256,
    n_epochs=4,
    gamma=0.9,
    learning_rate=1e-3,
    seed=1,
    policy_kwargs={"log_std_init": -1},
)
model.learn(steps)
print(f"{steps} steps in {time.process_time():.0f} s of processor time")

with tempfile.TemporaryDirectory() as folder:
    file = f"{folder}/policy.onnx"
    torch.onnx.export(Deterministic(model.policy), (torch.zeros(1, 88),), file, opset_version=17, dynamo=False)
    words = [
        "evaluate",
        "--scenario",
        "windshield",
        "--policy",
        f"none,{file}",
        "--episodes",
        "100",
        "--no-guard",
        "--json",
    ]
    none, own = json.loads(subprocess.run([sys.argv[1], *words], capture_output=True, check=True).stdout)["policies"]
print(
    f"cover {own['cover']:.4f} against {none['cover']:.4f}: {own['cover'] / none['cover']:.1%}; kept {own['kept']:.3f}"
)
