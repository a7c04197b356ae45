import os
import signal
import tempfile
import threading
import time
import unittest
from pathlib import Path

import numpy as np
from support import command

import sightline

QUICK = {"quick": True, "seeds": 1, "rehearsals": 2}


class NearestMean:
    def fit(self, windows, people):
        self.scale = windows.std(axis=0) + 1e-6
        self.means = np.array([windows[people == each].mean(axis=0) for each in np.unique(people)])

    def decision_function(self, windows):
        return -np.square((windows[:, None] - self.means) / self.scale).sum(axis=2)


class PackageTest(unittest.TestCase):
    def test_evaluates_as_the_command_does(self):
        ours = sightline.evaluate("shipped", scenario="navigation", episodes=3, guard=False)
        theirs = command("evaluate", "--scenario", "navigation", "--episodes", 3, "--no-guard")
        self.assertEqual(ours.keys(), theirs.keys())
        self.assertEqual(ours["displacement_deg"], theirs["displacement_deg"])

    def test_a_function_that_does_nothing_is_no_policy(self):
        def idle(rows):
            return np.zeros((len(rows), 5))

        for boxes in (False, True):
            none, own = sightline.evaluate({"none": "none", "own": idle}, episodes=2, guard=False, boxes=boxes)[
                "policies"
            ]
            self.assertGreater(none["cover"], 0.05)
            self.assertEqual(own["cover"], none["cover"])

    def test_bad_input_is_an_exception_that_names_the_cause(self):
        walk = sightline.synthetic_people(1, 1, 2)[0]
        for kind, words, work in [
            (sightline.InputError, "NaN", lambda: sightline.evaluate(lambda rows: np.full((len(rows), 5), np.nan))),
            (sightline.InputError, "shape", lambda: sightline.evaluate(lambda rows: rows)),
            (ZeroDivisionError, "zero", lambda: sightline.evaluate(lambda rows: 1 / 0)),
            (sightline.InputError, "episodes", lambda: sightline.evaluate(episodes=-1)),
            (TypeError, "episodes", lambda: sightline.evaluate(epizodes=1)),
            (sightline.InputError, "no such file", lambda: sightline.read_recording("nowhere.csv")),
            (sightline.InputError, "poses", lambda: sightline.disturb(sightline.Recording(walk.time, walk.poses[:5]))),
            (sightline.InputError, "NaN", lambda: sightline.replay(walk, lambda each: each.poses * np.nan)),
            (sightline.InputError, "uint8", lambda: sightline.psnr(np.ones((9, 9, 3)), np.ones((9, 9, 3)))),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                work()

    def test_ctrl_c_stops_work_that_leaves_other_threads_running(self):
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        began = time.monotonic()
        with self.assertRaises(KeyboardInterrupt):
            sightline.evaluate("search", episodes=1_000_000)
        self.assertLess(time.monotonic() - began, 120)

    def test_recordings_and_disturbers_match_the_commands(self):
        walk = sightline.synthetic_people(1, 1, 5)[0]
        walk.poses[7, sightline.LEFT] = np.nan
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "walk.csv")
            sightline.write_recording(file, walk)
            again = sightline.read_recording(file)
            theirs = command("disturb", file, "--out", Path(folder, "out.csv"), "--floor", 0, "--seed", 4)
        np.testing.assert_allclose(again.positions, walk.positions, atol=1e-6)
        ours = sightline.cost(again, sightline.disturb(again, floor=0, seed=4))
        self.assertAlmostEqual(ours["head_offset_m"], theirs["head_offset_m"])

    def test_audits_an_own_defence_with_an_own_attacker(self):
        people = sightline.synthetic_people(6, 2, 30)

        def someone_else(recording, random):
            return people[random.integers(len(people))].poses

        result = sightline.audit(people, someone_else, attacker=NearestMean(), attackers="own", **QUICK)
        self.assertEqual(result["raw"]["attacker"], "own")
        self.assertGreater(result["raw"]["strongest"], 0.7)
        self.assertLess(result["released"]["strongest"], 0.5)

    def test_a_full_audit_keeps_libtorch_out(self):
        sightline.audit(sightline.synthetic_people(3, 2, 15), "gaussian", seeds=1, rehearsals=1)
        self.assertNotIn("libtorch", Path("/proc/self/maps").read_text())

    def test_replays_an_own_defence(self):
        result = sightline.replay(None, lambda walk: walk.poses + [0.05, 0, 0, 0, 0, 0, 0], size="96x54", frames=4)
        self.assertAlmostEqual(result["head_offset_m"], 0.05)
        self.assertGreater(result["compensated"]["psnr"], result["disturbed"]["psnr"] + 3)

    def test_compensates_a_wall_by_its_disparity(self):
        color = np.random.default_rng(1).integers(256, size=(40, 60, 3), dtype=np.uint8)
        source = {"width": 60, "height": 40, "fx": 50, "fy": 50, "cx": 29.5, "cy": 19.5, "world_from_camera": np.eye(4)}
        moved = np.eye(4)
        moved[0, 3] = 0.2
        picture = sightline.compensate(color, np.full((40, 60), 2), source, {**source, "world_from_camera": moved})
        self.assertGreater(sightline.psnr(color[4:-4, 9:-4], picture[4:-4, 4:-9]), 40)
        self.assertAlmostEqual(sightline.psnr(color // 2, color // 2 + 5), 20 * np.log10(255 / 5))
        self.assertEqual((sightline.ssim(color, color), sightline.flip(color, color)), (1, 0))

    def test_docstrings_come_from_the_settings(self):
        self.assertIn("episodes: How many are played.", sightline.evaluate.__doc__)


if __name__ == "__main__":
    unittest.main()
