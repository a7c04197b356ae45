"""My own defence and attacker. Usage: own_defence.py FIGURE.png [FOLDER_OF_RECORDINGS]"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import sightline


def false_height(recording: sightline.Recording, random: np.random.Generator) -> NDArray[np.float64]:
    poses = recording.poses.copy()
    poses[:, :, 1] += random.normal(0, 0.15)
    return poses


people = sightline.read_recordings(sys.argv[2]) if len(sys.argv) > 2 else sightline.synthetic_people(people=8)
neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
mine = sightline.audit(people, false_height, attacker=neighbours, quick=True)
mask = sightline.audit(people, "mask", attacker=neighbours, quick=True)
named = {
    "raw": mine["raw"]["strongest"],
    "false height": mine["released"]["strongest"],
    "mask": mask["released"]["strongest"],
}
print(named)

plt.bar(list(named), list(named.values()))
plt.axhline(mine["chance"], color="grey", linestyle="--")
plt.ylabel("Recordings named by the strongest attacker" + ("" if len(sys.argv) > 2 else ", synthetic"))
plt.savefig(sys.argv[1])
