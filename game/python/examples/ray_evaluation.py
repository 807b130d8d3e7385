"""Evaluates a policy on many generated circuits, spread over Ray's workers.

    pip install ray
    python ray_evaluation.py --tracks 100                    # the expert, on this machine
    python ray_evaluation.py --policy ppo.zip --address auto # what ppo.py left, on a cluster

Every node needs the `chicane` wheel, and Stable-Baselines3 for a policy. An episode depends on its
seed alone, so the results are the same however the work is spread.
"""

import argparse
import io
import os
import statistics
from pathlib import Path
from typing import Any

import ray

import chicane


def evaluate(track: int, episodes: int, policy: bytes | None) -> list[dict[str, Any]]:
    """Drives a lap of one circuit for each seed, with the grip that the seed draws."""
    model = None
    if policy is not None:
        from stable_baselines3 import PPO

        model = PPO.load(io.BytesIO(policy), device="cpu")
    env = chicane.RaceEnv(track=track, grip=(0.9, 1.0), rate=10 if model else 30)
    results = []
    for seed in range(episodes):
        seen, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            action = model.predict(seen, deterministic=True)[0] if model else env.expert_action()
            seen, _, terminated, truncated, info = env.step(action)
        results.append(env.episode() | info)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description="Evaluate a policy over Ray's workers.")
    parser.add_argument("--tracks", type=int, default=16, help="circuits, from seed 1000 up")
    parser.add_argument("--episodes", type=int, default=4, help="on each of them")
    parser.add_argument("--policy", type=Path, help="from ppo.py; with none, the expert drives")
    parser.add_argument("--address", help="a cluster's; with none, Ray starts on this machine")
    args = parser.parse_args()

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    ray.init(address=args.address)
    policy = ray.put(args.policy.read_bytes() if args.policy else None)
    task: Any = ray.remote(evaluate)
    jobs = [task.remote(1000 + number, args.episodes, policy) for number in range(args.tracks)]
    finished = 0
    for results in ray.get(jobs):
        times = [result["lap_time"] for result in results if result["finished"]]
        mean = f", in {statistics.mean(times):.3f} s on average" if times else ""
        print(f"{results[0]['track']:<28} {len(times)} of {len(results)} finished{mean}")
        finished += len(times)
    print(f"{finished} of {args.tracks * args.episodes} laps finished")


if __name__ == "__main__":
    main()
