"""Steps, resets and memory, beside Gymnasium's CarRacing. Times are of the processor.

    pip install "gymnasium[box2d]"
    python speed.py [TRACK]

The peers take turns, so that a change in the machine's speed falls on all of them.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np

import chicane

ROUNDS = 5
RACE = "chicane/Race-v0"
TRACK = sys.argv[1] if len(sys.argv) > 1 else "millbrook"


def stepper(env: gymnasium.Env[Any, Any], actions: list[Any]) -> Iterator[int]:
    """Drives an episode again and again, and yields the steps taken. Resets count in the time."""
    while True:
        env.reset(seed=0)
        for action in actions:
            *_, terminated, truncated, _ = env.step(action)
            yield 1
            if terminated or truncated:
                break


def vector_stepper(count: int, threads: int | None, **options: Any) -> Iterator[int]:
    """Likewise, with the expert's actions from starts all round the track."""
    env = chicane.RaceVectorEnv(count, threads=threads, track=TRACK, start="random", **options)
    env.reset(seed=0)
    actions = []
    for _ in range(150):
        actions.append(env.expert_action())
        env.step(actions[-1])
    yield 0
    while True:
        env.reset(seed=0)
        for action in actions:
            env.step(action)
            yield count


def resetter(**options: Any) -> Iterator[int]:
    env = gymnasium.make(RACE, track=TRACK, **options)
    while True:
        env.reset()
        yield 1


def expert_lap() -> list[Any]:
    env, actions = chicane.RaceEnv(track=TRACK), []
    env.reset(seed=0)
    while True:
        actions.append(env.expert_action())
        if any(env.step(actions[-1])[2:4]):
            return actions


def rate(work: Iterator[int], clock: Callable[[], float], seconds: float = 2.0) -> float:
    began, count = clock(), 0
    while clock() - began < seconds:
        count += sum(next(work) for _ in range(10))
    return count / (clock() - began)


def megabytes(make: str) -> float:
    """The peak of a new process that makes, resets and steps a thousand environments."""
    code = f"""import gymnasium, chicane, resource, sys
track = sys.argv[1]
envs = {make}
for env in envs:
    env.reset()
for env in envs * 100:
    env.step(env.action_space.sample())
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
    return int(subprocess.check_output([sys.executable, "-c", code, TRACK])) / 1024


def main() -> None:
    # A child's peak begins at its parent's size, so these come first.
    for name, make in [
        ("in one vector", f"[gymnasium.make_vec('{RACE}', 1000, track=track)]"),
        ("one by one", f"[gymnasium.make('{RACE}', track=track) for _ in range(1000)]"),
    ]:
        print(f"1,000 environments, {name}: {megabytes(make):.0f} MB")

    lap, gently = expert_lap(), [np.array([0, 0.1, 0], np.float32)] * 300
    layers = ["pixels", "depth", "classes"]
    works = {
        "CarRacing-v3": stepper(gymnasium.make("CarRacing-v3"), gently),
        "state": stepper(gymnasium.make(RACE, track=TRACK), lap),
        "pixels": stepper(gymnasium.make(RACE, track=TRACK, observation="pixels"), lap),
        "pixels, depth, classes": stepper(
            gymnasium.make(RACE, track=TRACK, observation=layers), lap
        ),
        "vector, 1 thread": vector_stepper(64, 1),
        "vector, every core": vector_stepper(256, None),
        "vector, 7 rivals": vector_stepper(16, 1, rivals=7),
        "reset, grid": resetter(),
        "reset, random, 7 rivals": resetter(start="random", rivals=7),
    }
    for work in works.values():
        next(work)
    rates: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            rates[name].append(rate(work, time.process_time))
    peer = statistics.median(rates["CarRacing-v3"])
    for name, own in rates.items():
        median = statistics.median(own)
        print(
            f"{name:<24} {median:8.0f} a second {1e6 / median:8.1f} µs {median / peer:7.1f} times"
        )
    by_wall = rate(works["vector, every core"], time.monotonic)
    print(f"By the wall clock, on {os.cpu_count()} cores: {by_wall:.0f} a second")


if __name__ == "__main__":
    main()
