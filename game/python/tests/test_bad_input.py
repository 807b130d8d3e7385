"""Whatever is wrong raises an error that says what to do, and leaves the race as it was."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import chicane


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"track": "milbrook"}, "`millbrook`"),
        ({"track": "nowhere/track.json"}, "cannot read"),
        ({"track": -1}, "whole number"),
        ({"track": []}, "at least one"),
        ({"track": range(10**12)}, "at most 128"),
        ({"car": "hach"}, "`hatch`"),
        ({"observation": "pixel"}, "`pixels`"),
        ({"action": "discreet"}, "`discrete`"),
        ({"rivls": 3}, "`rivals`"),
        ({"rivals": 20}, "19"),
        ({"learners": 2}, "parallel_env"),
        ({"size": (0, 96)}, "from 1 to 4096"),
        ({"size": (96, 96, 3)}, "size"),
        ({"rate": 0}, "divide 120"),
        ({"grip": float("nan")}, "`grip` must be finite"),
        ({"grip": (1.0, 0.5)}, "lesser first"),
        ({"start": "anywhere"}, '"random"'),
        ({"start": {"sped": 3}}, "`speed`"),
        ({"reward": {"progres": 1}}, "`progress`"),
        ({"render_mode": "human"}, "save_replay"),
    ],
)
def test_a_bad_option(options, cause):
    with pytest.raises(ValueError, match=cause):
        chicane.RaceEnv(**options)


@pytest.mark.parametrize(
    ("kind", "action", "cause"),
    [
        ("continuous", [0, 1, 0], r"shape \(2,\)"),
        ("continuous", [[0, 1]], r"shape \(2,\)"),
        ("continuous", [np.nan, 1], "finite"),
        ("continuous", [0, np.inf], "finite"),
        ("continuous", "left", "numbers"),
        ("continuous", None, "shape"),
        ("discrete", 9, "from 0 to 8"),
        ("discrete", 1.5, "whole number"),
    ],
)
def test_a_bad_action(ring, kind, action, cause):
    env = chicane.RaceEnv(track=ring, action=kind)
    env.reset(seed=0)
    before = env.episode()
    with pytest.raises(ValueError, match=cause):
        env.step(action)
    assert env.episode() == before


def test_calls_out_of_turn(ring):
    env = chicane.RaceEnv(track=ring, seconds=0.01, render_mode="rgb_array")
    for call in [lambda: env.step([0, 0]), env.expert_action, env.replay, env.render]:
        with pytest.raises(ResetNeeded, match="reset first"):
            call()
    for reset in [{"seed": -1}, {"options": {"strat": "grid"}}, {"options": {"start": 5}}]:
        with pytest.raises(ValueError, match=r"seed|start"):
            env.reset(**reset)
    env.reset()
    assert env.step([0, 0])[3]
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step([0, 0])
    with pytest.raises(ValueError, match="other options"):
        env.restore(chicane.RaceEnv(track=ring).save())


def test_a_vector_names_the_bad_action_and_steps_none(ring):
    env = chicane.RaceVectorEnv(3, track=ring)
    with pytest.raises(ResetNeeded):
        env.step(np.zeros((3, 2)))
    env.reset(seed=0)
    before = env.episode(0)
    with pytest.raises(ValueError, match="action 2"):
        env.step([[0, 1], [0, 1], [0, np.nan]])
    with pytest.raises(ValueError, match="each of 3"):
        env.reset(seed=[1, 2])
    assert env.episode(0) == before
    with pytest.raises(ValueError, match="fewer or smaller"):
        chicane.RaceVectorEnv(1000, observation="pixels", size=4096)
    with pytest.raises(ValueError, match="16384"):
        chicane.RaceVectorEnv(10**9)


def test_several_learners_need_an_action_each(ring):
    env = chicane.parallel_env(track=ring)
    with pytest.raises(ResetNeeded):
        env.step({})
    env.reset(seed=0)
    with pytest.raises(ValueError, match="car_1"):
        env.step({"car_0": [0, 1]})
    with pytest.raises(ValueError, match="no agent 'car_2'"):
        env.step({"car_0": [0, 1], "car_1": [0, 1], "car_2": [0, 1]})
