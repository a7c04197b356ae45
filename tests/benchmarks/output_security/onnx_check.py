"""Runs an exported policy in onnxruntime, and compares it with the network that its policy file describes.

Usage: python onnx_check.py POLICY.json MODEL.onnx
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Layers:
    """Applies a policy's layers in the order in which they are stored."""

    def __init__(self, parameters: list[float]) -> None:
        self.rest = np.array(parameters)

    def apply_next(self, inputs: Array, outputs: int) -> Array:
        weights, biases, self.rest = np.split(self.rest, np.cumsum([inputs.shape[1] * outputs, outputs]))
        return np.asarray(inputs @ weights.reshape(-1, outputs) + biases)


def next_memory(layers: Layers, observations: Array, memory: Array) -> Array:
    seen = np.hsplit(layers.apply_next(observations, 3 * memory.shape[1]), 3)
    held = np.hsplit(layers.apply_next(memory, 3 * memory.shape[1]), 3)
    reset, kept = (1 / (1 + np.exp(-seen[gate] - held[gate])) for gate in (0, 1))
    return np.asarray(kept * memory + (1 - kept) * np.tanh(seen[2] + reset * held[2]))


def main(policy_file: str, model_file: str) -> int:
    policy = json.loads(Path(policy_file).read_text())
    widths = policy["widths"]
    layers = Layers(policy["parameters"])
    random = np.random.default_rng(0)
    values = random.uniform(-1, 1, (1000, widths[0]))
    inputs = {"observation": values}
    expected = {}
    if "memory" in policy:
        inputs["memory"] = random.uniform(-1, 1, (1000, policy["memory"]))
        expected["next_memory"] = next_memory(layers, values, inputs["memory"])
        values = np.hstack([values, expected["next_memory"]])
    for width in widths[1:-1]:
        values = np.maximum(layers.apply_next(values, width), 0)
    expected["action"] = layers.apply_next(values, widths[-1])

    session = onnxruntime.InferenceSession(model_file, providers=["CPUExecutionProvider"])
    outputs = session.run(list(expected), {name: rows.astype(np.float32) for name, rows in inputs.items()})
    difference = np.abs(np.hstack(outputs) - np.hstack(list(expected.values()))).max()
    print(f"onnxruntime {onnxruntime.__version__}: largest difference {difference:.1e}")
    return 0 if difference < 1e-4 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
