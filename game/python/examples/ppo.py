"""Trains PPO on generated circuits, and times it on a track that it has never seen.

    pip install stable-baselines3 matplotlib
    python ppo.py

It leaves `ppo.zip`, `ppo.replay`, and the learning curve as `ppo.csv` and `ppo.png`.
"""

import argparse
import csv
import time
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv

import chicane

#: Ten decisions a second are enough to drive by, and each then teaches three times as much.
RATE = 10
ENVS, ROLLOUT = 128, 64


class NativeVecEnv(VecEnv):
    """Chicane's vector environment, under the interface that Stable-Baselines3 has for those."""

    def __init__(self, count: int, seed: int, options: chicane.Options) -> None:
        self.env = chicane.RaceVectorEnv(count, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self.first_seed = seed
        super().__init__(count, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> Any:
        return self.env.reset(seed=self.first_seed)[0]

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.env.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in rewards]
        for index in np.flatnonzero(terminated | truncated).tolist():
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = truncated[index]
        # Returns of about 1 suit the value network.
        return observations, rewards / 20, terminated | truncated, infos

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        return [getattr(self.env, method_name)(*args, **kwargs)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def lap(env: chicane.RaceEnv, policy: Callable[[Any], Any]) -> tuple[float, float]:
    """The time of a lap from the grid, or NaN, and the share of it that was driven."""
    observation, info = env.reset(seed=0)
    terminated = truncated = False
    while not (terminated or truncated):
        observation, _, terminated, truncated, info = env.step(policy(observation))
    share = min(info["distance"] / env.episode()["length"], 1)
    return info["lap_time"] if info["finished"] else np.nan, share


class Examiner(BaseCallback):
    """Times a lap of the unseen track now and then. Nothing is learnt or chosen from it."""

    def __init__(self, track: str, every: int) -> None:
        super().__init__()
        self.env, self.every = chicane.RaceEnv(track=track, rate=RATE), every
        expert = chicane.RaceEnv(track=track, rate=60)
        self.expert = lap(expert, lambda _: expert.expert_action())[0]
        self.began = time.monotonic()
        self.curve: list[dict[str, float]] = []

    def examine(self) -> None:
        seconds, share = lap(self.env, lambda seen: self.model.predict(seen, deterministic=True)[0])
        row = {"steps": self.num_timesteps, "wall_s": time.monotonic() - self.began}
        row |= {"cpu_s": time.process_time(), "share": share, "lap_s": seconds}
        self.curve.append(row | {"expert_s": self.expert})
        print("  ".join(f"{name} {value:.2f}" for name, value in row.items()), flush=True)

    def _on_step(self) -> bool:
        if self.num_timesteps >= self.every * len(self.curve):
            self.examine()
        return True

    def _on_training_end(self) -> None:
        self.examine()


def plot(curve: list[dict[str, float]], track: str) -> None:
    minutes, expert = [row["cpu_s"] / 60 for row in curve], curve[0]["expert_s"]
    figure, (top, bottom) = plt.subplots(
        2, sharex=True, figsize=(8, 4.8), height_ratios=[3, 1], layout="constrained"
    )
    top.plot(minutes, [row["lap_s"] for row in curve], "o-", markersize=3, label="PPO")
    top.axhline(1.2 * expert, color="grey", linestyle=":", label="The expert and 20%")
    top.axhline(expert, color="black", linestyle="--", label="The expert")
    top.set(title=f"A lap of {track}, which it never trained on", ylabel="Lap time, s")
    top.legend()
    bottom.plot(minutes, [100 * row["share"] for row in curve], "o-", markersize=3)
    bottom.set(xlabel="Minutes of processor time", ylabel="Driven, %", ylim=(-8, 108))
    figure.savefig("ppo.png")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train PPO, and time it on an unseen track.")
    parser.add_argument("--steps", type=int, default=1_500_000)
    parser.add_argument("--track", default="millbrook", help="the track to be timed on")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    # So small a network gains nothing from threads, which would spin while the cars are stepped.
    torch.set_num_threads(1)
    options = chicane.Options(track=range(12), start="random", laps=99, seconds=40, rate=RATE)
    model = PPO(
        "MlpPolicy",
        NativeVecEnv(ENVS, args.seed, options),
        learning_rate=lambda left: 6e-4 * left,
        n_steps=ROLLOUT,
        batch_size=1024,
        n_epochs=4,
        gamma=0.985,
        policy_kwargs={"net_arch": [128, 128], "log_std_init": -0.7},
        seed=args.seed,
        device="cpu",
    )
    examiner = Examiner(args.track, every=max(args.steps // 40, ENVS * ROLLOUT))
    model.learn(args.steps, callback=examiner)

    model.save("ppo.zip")
    examiner.env.save_replay("ppo.replay")
    with open("ppo.csv", "w", newline="") as file:
        table = csv.DictWriter(file, list(examiner.curve[0]))
        table.writeheader()
        table.writerows(examiner.curve)
    plot(examiner.curve, args.track)
    print(f"PPO {examiner.curve[-1]['lap_s']:.3f} s, the expert {examiner.expert:.3f} s")


if __name__ == "__main__":
    main()
