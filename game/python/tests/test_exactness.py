"""The same seed and actions give the same bits: after a copy, in a new process, and from `env`."""

import base64
import copy
import json
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import chicane

BUSY = {"rivals": 2, "start": "random", "grip": (0.7, 1.0), "weather": ["clear", "rain"]}
SEEN = {"observation": ["state", "pixels"], "size": 48, "camera": "chase"}


def follow_expert(env, steps):
    return [env.step(env.unwrapped.expert_action()) for _ in range(steps)]


@pytest.mark.parametrize(
    "make",
    [
        lambda **options: gymnasium.make("chicane/Race-v0", **options),
        lambda **options: chicane.RaceVectorEnv(3, **options),
        chicane.parallel_env,
    ],
)
def test_copies_pickles_and_snapshots_go_on_exactly(ring, make):
    env = make(track=ring, **BUSY, **SEEN)
    env.reset(seed=4)
    follow_expert(env, 40)
    snapshot = env.unwrapped.save()
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]

    def future(env):
        return follow_expert(env, 30), env.reset()

    expected = future(env)
    for other in copies:
        assert data_equivalence(future(other), expected, exact=True)
    for saved in [snapshot, snapshot, pickle.loads(pickle.dumps(snapshot))]:
        env.unwrapped.restore(saved)
        assert data_equivalence(future(env), expected, exact=True)


def test_a_pickle_opens_in_another_process_but_not_on_another_track(ring, tmp_path):
    own = tmp_path / "own.json"
    own.write_text(ring.read_text())
    env = chicane.RaceEnv(track=own, **BUSY)
    assert not pickle.loads(pickle.dumps(env))._batch.has_begun
    env.reset(seed=1)
    follow_expert(env, 20)
    saved = pickle.dumps(env)
    code = """import pickle, sys
env = pickle.load(sys.stdin.buffer)
env.step(env.expert_action())
print(env.episode()["state_hash"])"""
    printed = subprocess.check_output([sys.executable, "-c", code], input=saved)
    follow_expert(env, 1)
    assert printed.decode().strip() == env.episode()["state_hash"]
    own.write_text(ring.read_text().replace("120", "130"))
    with pytest.raises(ValueError, match="another track"):
        pickle.loads(saved)


def test_seeds_choose_among_tracks_and_weathers(ring):
    env = chicane.RaceEnv(track=[ring, "stage:3"], weather=["clear", "rain"])
    drawn = [(env.reset(seed=seed)[1]["wetness"], env.episode()["length"]) for seed in range(30)]
    assert len(set(drawn)) == 4


def test_python_and_the_program_give_the_same_bits(ring, program):
    options = {"track": str(ring), **BUSY, **SEEN}
    env = chicane.RaceEnv(**options)
    env.reset(seed=2**63 + 9)
    actions = np.random.default_rng(0).uniform([-0.2, 0], [0.2, 1], (50, 2)).astype(np.float32)
    lines = [{"command": "reset", "seed": 2**63 + 9}]
    lines += [{"command": "step", "action": action} for action in actions.tolist()]
    answers = program("env", "--options", json.dumps(options), lines=lines).splitlines()
    for action, answer in zip(actions, map(json.loads, answers[1:]), strict=True):
        seen, reward, _, _, info = env.step(action)
        assert answer["observation"]["state"] == seen["state"].tolist()
        assert base64.b64decode(answer["observation"]["pixels"]) == seen["pixels"].tobytes()
        assert (answer["reward"], answer["info"]) == (reward, info)
        assert answer["state_hash"] == env.episode()["state_hash"]


def test_an_episode_is_a_replay_that_the_program_proves(ring, program):
    env = chicane.RaceEnv(track=ring, name="Learner")
    _, info = env.reset(seed=0)
    while not info["finished"]:
        _, reward, *_, info = env.step(env.expert_action())
        assert reward == pytest.approx(sum(info[key] for key in info if key.startswith("reward_")))
    env.save_replay("lap.replay")
    proof = json.loads(program("replay", "lap.replay", "--verify", "--json"))
    assert proof["verified"]
    assert (proof["cars"][0]["name"], proof["cars"][0]["laps"]) == ("Learner", [info["lap_time"]])
