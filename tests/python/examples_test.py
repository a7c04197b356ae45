import os
import runpy
import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from support import require

require("gymnasium", "matplotlib", "sklearn")
os.environ["MPLBACKEND"] = "agg"


class ExamplesTest(unittest.TestCase):
    def example(self, name, *arguments):
        with (
            tempfile.TemporaryDirectory() as folder,
            patch.object(sys, "argv", [name, f"{folder}/figure.png", *arguments]),
        ):
            variables = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples" / name))
            self.assertGreater(Path(folder, "figure.png").stat().st_size, 5000)
        return variables

    def test_own_policy(self):
        none, mine, _ = self.example("own_policy.py", "6")["rows"]
        self.assertLess(mine["cover"], none["cover"] / 2)

    def test_own_reward(self):
        learned = self.example("own_reward.py", "4")
        self.assertEqual(len(learned["curve"]), 4)
        self.assertLess(learned["spread"].mean(), 0.45)

    def test_own_defence(self):
        named = self.example("own_defence.py")["named"]
        self.assertLess(named["mask"], named["false height"])


if __name__ == "__main__":
    unittest.main()
