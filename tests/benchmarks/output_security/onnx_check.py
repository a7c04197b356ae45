"""Runs an exported policy in onnxruntime, and compares it with the network that its policy file describes.

Usage: python onnx_check.py POLICY.json MODEL.onnx
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime


def main(policy_file: str, model_file: str) -> int:
    policy = json.loads(Path(policy_file).read_text())
    widths = policy["widths"]
    observations = np.random.default_rng(0).uniform(-1, 1, (1000, widths[0])).astype(np.float32)
    rest = np.array(policy["parameters"])
    expected = observations.astype(np.float64)
    for layer in range(1, len(widths)):
        weights, biases, rest = np.split(rest, np.cumsum([widths[layer - 1] * widths[layer], widths[layer]]))
        expected = expected @ weights.reshape(-1, widths[layer]) + biases
        if layer + 1 < len(widths):
            expected = np.maximum(expected, 0)

    session = onnxruntime.InferenceSession(model_file, providers=["CPUExecutionProvider"])
    difference = np.abs(session.run(["action"], {"observation": observations})[0] - expected).max()
    print(f"onnxruntime {onnxruntime.__version__}: largest difference {difference:.1e}")
    return 0 if difference < 1e-4 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
