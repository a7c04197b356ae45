"""My own reward, under which moving a hologram costs more. Usage: own_reward.py FIGURE.png [ROUNDS]

Each environment of the vector tries one linear policy, and the best tenth breed the next round's.
"""

import sys

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import sightline

Rows = NDArray[np.float32]
TRIALS = 200


def steady(terms: dict[str, Rows], observation: dict[str, Rows], action: Rows) -> Rows:
    return terms["cover"] + terms["loss"] + terms["displacement"] - 0.5 * np.square(action[:, :3]).sum(axis=1)


environments = gymnasium.make_vec("sightline/Windshield-v0", TRIALS, reward=steady, threat_share=0)
random = np.random.default_rng(1)
mean, spread = np.zeros((9, 3)), np.full((9, 3), 0.5)
curve = []
for round_ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 30):
    weights = random.normal(mean, spread, (TRIALS, *mean.shape))
    returns = np.zeros(TRIALS)
    for episode in range(4):
        # All trials meet the same scene, so that luck does not pick the best.
        observations, _ = environments.reset(seed=[4 * round_ + episode] * TRIALS)
        for _ in range(40):
            parts = sightline.named(observations)
            actions = np.zeros((TRIALS, 5))
            actions[:, :3] = np.einsum("ti,tia->ta", np.hstack([parts["escapes"], parts["hazard_direction"]]), weights)
            observations, rewards, *_ = environments.step(actions)
            returns += rewards / 160
    best = weights[np.argsort(returns)[-TRIALS // 10 :]]
    mean, spread = best.mean(axis=0), best.std(axis=0) + 0.02
    curve.append(returns.mean())

plt.plot(curve)
plt.xlabel("Round")
plt.ylabel("My reward per step, synthetic drives")
plt.savefig(sys.argv[1])
