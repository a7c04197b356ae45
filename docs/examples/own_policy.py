"""My own policy: step towards whichever trial move has the most room. Usage: own_policy.py FIGURE.png [EPISODES]"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import sightline
from sightline.policies import Policy

# The first nine trial moves of the observation, in degrees to the right and up.
MOVES = np.array([[0, 0], [3, 0], [-3, 0], [0, 3], [0, -3], [10, 0], [-10, 0], [0, 9], [0, -9]])


def make_room(observations: NDArray[np.float32]) -> NDArray[np.float64]:
    parts = sightline.named(observations)
    room = np.minimum(parts["gaps_soon"], parts["gaps_later"])[:, :9].clip(max=0.4)
    on_display = parts["edge_gaps"][:, :9].clip(max=-0.5)
    best = (room + on_display - 0.01 * np.abs(MOVES).sum(axis=1)).argmax(axis=1)
    actions = np.zeros((len(observations), 5))
    actions[:, :2] = MOVES[best] / 6
    return actions


episodes = int(sys.argv[2]) if len(sys.argv) > 2 else 40
policies: dict[str, Policy] = {"none": "none", "mine": make_room, "shipped": "shipped"}
rows = sightline.evaluate(policies, scenario="windshield", episodes=episodes, guard=False)["policies"]
print({row["policy"]: row["cover"] for row in rows})

plt.bar([row["policy"] for row in rows], [100 * row["cover"] for row in rows])
plt.ylabel("Hazards covered (%), synthetic drives")
plt.savefig(sys.argv[1])
