import unittest
import warnings

import numpy as np
from support import require

require("gymnasium")

import gymnasium
from gymnasium.utils.env_checker import check_env

import sightline


class EnvironmentsTest(unittest.TestCase):
    def test_every_environment_passes_the_checker(self):
        names = [name for name in gymnasium.registry if name.startswith("sightline/")]
        self.assertGreaterEqual(len(names), 5)
        cases = [(name, {}) for name in names] + [(names[0], {"perception": "typical"}), (names[0], {"boxes": True})]
        for name, settings in cases:
            with self.subTest(name, **settings), warnings.catch_warnings():
                warnings.simplefilter("error")
                warnings.filterwarnings("ignore", ".*symmetric and normalized")
                check_env(gymnasium.make(name, **settings).unwrapped, skip_render_check=name != names[0])

    def test_the_vector_form_is_the_single_ones_side_by_side(self):
        vector = gymnasium.make_vec("sightline/Navigation-v0", 20)
        single = gymnasium.make("sightline/Navigation-v0")
        np.testing.assert_array_equal(vector.reset(seed=5)[0][3], single.reset(seed=8)[0])
        random = np.random.default_rng(0)
        ended = False
        while not ended:
            actions = random.uniform(-1, 1, (20, 5))
            observations, rewards, _, truncated, _ = vector.step(actions)
            observation, reward, _, ended, _ = single.step(actions[3])
            np.testing.assert_array_equal(observations[3], observation)
            self.assertEqual((rewards[3], truncated[3]), (reward, ended))
        _, rewards, _, truncated, _ = vector.step(actions)
        self.assertEqual((rewards[3], truncated[3]), (0, False))

    def test_an_own_reward_and_the_boxes(self):
        environment = gymnasium.make(
            "sightline/Windshield-v0", boxes=True, threat_share=0, reward=lambda terms, seen, action: 2 * action[:, 0]
        )
        before = sightline.named(environment.reset(seed=1)[0])
        observation, reward, *_ = environment.step(np.array([0.5, 0, 0, 0, 0]))
        self.assertEqual(reward, 1)
        self.assertEqual(before["objects"].shape, (8, 12))
        # Half of 30° a second, for a tenth of a second.
        self.assertAlmostEqual(np.degrees(sightline.named(observation)["hologram"][10]), 1.5, delta=0.1)

    def test_renders_what_the_user_sees(self):
        environment = gymnasium.make("sightline/Messages-v0", render_mode="rgb_array")
        environment.reset(seed=1)
        picture = environment.render()
        self.assertEqual(picture.shape[1:], (640, 3))
        self.assertGreater(picture.std(), 10)


if __name__ == "__main__":
    unittest.main()
