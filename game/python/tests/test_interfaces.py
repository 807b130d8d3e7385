"""Gymnasium's and PettingZoo's interfaces, by their own checkers and their own vectors."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test

import chicane

RACE = "chicane/Race-v0"
EVERY_PART = ["state", "pixels", "depth", "classes"]
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "pixels", "action": "discrete"},
        {"observation": EVERY_PART, "size": (40, 30), "action": "pedals", "camera": "chase"},
        {"rivals": 3, "start": "random", "grip": (0.6, 1.1), "weather": ["clear", "rain"]},
    ],
)
def test_gymnasiums_checker(ring, options):
    check_env(gymnasium.make(RACE, track=ring, **options).unwrapped)


def test_pettingzoos_checkers(ring):
    def make():
        return chicane.parallel_env(3, track=ring, rivals=1, start="random", seconds=8)

    parallel_api_test(make(), num_cycles=1000)
    parallel_seed_test(make)


def test_a_learner_that_fails_leaves_and_the_other_drives_through_it(ring):
    env = chicane.parallel_env(2, track=ring, patience=2)
    env.reset(seed=0)
    ended = {}
    while env.agents:
        *_, terminated, _, infos = env.step(env.expert_action() | {"car_1": [0, 0]})
        ended |= {agent: infos[agent] for agent in terminated if terminated[agent]}
    assert ended["car_1"]["stuck"]
    assert (ended["car_0"]["finished"], ended["car_0"]["place"]) == (True, 1)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("observation", ["state", ["pixels", "classes"]])
def test_the_native_vector_agrees_with_gymnasiums_own(ring, mode, observation):
    options = {"track": ring, "start": "random", "patience": 0.4, "seconds": 0.8, "size": 16}
    options["observation"] = observation
    native = gymnasium.make_vec(RACE, 5, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(RACE, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, chicane.RaceVectorEnv)
    assert native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=3), plain.reset(seed=3), exact=True)
    native.action_space.seed(0)
    endings = 0
    for _ in range(60):
        actions = native.action_space.sample()
        own = native.step(actions)
        assert data_equivalence(own, plain.step(actions), exact=True)
        endings += (own[2] | own[3]).sum()
    assert endings >= 10


def test_a_mask_resets_only_its_races(ring):
    env = chicane.RaceVectorEnv(3, track=ring, autoreset_mode="Disabled", start="random")
    env.reset(seed=[1, 2, 3])
    before, *_ = env.step(env.expert_action())
    after, _ = env.reset(seed=1, options={"reset_mask": np.array([False, True, False])})
    assert (after == before).all(axis=1).tolist() == [True, False, True]


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_forked_workers_build_tracks_after_their_parent_has(ring):
    code = f"""import gymnasium, chicane
env = gymnasium.make_vec({RACE!r}, 2, "async", {{"context": "fork"}}, track={str(ring)!r},
                         observation="pixels")
assert env.reset(seed=0)[0].std() > 10
env.close()"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=600)


def test_the_hand_written_driver_laps():
    script = Path(__file__).parents[1] / "examples" / "driver.py"
    assert subprocess.check_output([sys.executable, script], text=True).startswith("Finished")
    assert Path("lap.replay").exists()
