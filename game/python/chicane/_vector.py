"""Gymnasium's vector interface, stepped natively on every core."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import _native
from ._base import Races
from ._env import refuse_learners
from ._options import Options, checked_seed, start_of
from ._spaces import action_space, as_numbers, observation_space

Flags = NDArray[np.bool_]


def _info(figures: NDArray[np.float64], present: Flags) -> dict[str, Any]:
    info: dict[str, Any] = {}
    figures = np.where(present, figures, 0)
    for (name, kind), row in zip(_native.INFO, figures, strict=True):
        info[name], info[f"_{name}"] = row.astype(kind, copy=False), present.copy()
    return info


def _row(observations: Any, index: int) -> Any:
    if isinstance(observations, dict):
        return {name: part[index].copy() for name, part in observations.items()}
    return observations[index].copy()


class RaceVectorEnv(Races, VectorEnv[Any, Any, Any]):
    """Many races, each with one learner. `threads` limits the cores that it uses."""

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        refuse_learners(options)
        if num_envs < 1 or (threads is not None and threads < 1):
            raise ValueError("num_envs and threads must be at least 1")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        complete = self._open(options, render_mode, num_envs, threads)
        self.num_envs, self.render_mode = num_envs, render_mode
        own = {"autoreset_mode": self.autoreset_mode, "render_fps": complete["rate"]}
        self.metadata = self.metadata | own
        self.single_observation_space = observation_space(complete)
        self.single_action_space = action_space(complete)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._every: Flags = np.ones(num_envs, dtype=bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """One seed gives the races it and the numbers after it, as Gymnasium's own vectors do.

        `options` may hold a `start`, and a `reset_mask` of the races to reset.
        """
        start = start_of(options, others=["reset_mask"])
        chosen = np.asarray((options or {}).get("reset_mask", self._every), dtype=bool)
        if chosen.shape != self._every.shape:
            raise ValueError(f"reset_mask must have shape {self._every.shape}, not {chosen.shape}")
        first = None if isinstance(seed, Sequence | np.ndarray) else checked_seed(seed)
        if isinstance(seed, Sequence | np.ndarray):
            seeds = [checked_seed(own) for own in seed]
        else:
            seeds = [None if first is None else (first + n) % 2**64 for n in range(self.num_envs)]
        seeds = [self._first_seed(self.np_random) if own is None else own for own in seeds]
        self._batch.reset(seeds, chosen.tolist(), start)
        super().reset(seed=first)
        observations, *_, figures = self._batch.all()
        return observations, _info(figures, chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        restarts = self.autoreset_mode == AutoresetMode.NEXT_STEP
        self._batch.step(as_numbers(actions, self.action_space), restarts)
        observations, rewards, terminated, truncated, figures = self._batch.all()
        ended, final = terminated | truncated, {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            last = np.full(self.num_envs, None, dtype=object)
            for index in np.flatnonzero(ended).tolist():
                last[index] = _row(observations, index)
            final = {"final_obs": last, "final_info": _info(figures, ended)}
            final |= {"_final_obs": ended, "_final_info": ended.copy()}
            self._batch.reset([None] * self.num_envs, ended.tolist(), None)
            observations, *_, figures = self._batch.all()
        return observations, rewards, terminated, truncated, _info(figures, self._every) | final

    def expert_action(self) -> NDArray[Any]:
        """What an expert rival would do in each race just now."""
        return self._expert(self.single_action_space.shape)

    def render(self) -> Any:
        return tuple(map(self._picture, range(self.num_envs))) if self.render_mode else None
