"""Gymnasium's interface, for one learner."""

from typing import Any

import gymnasium
from typing_extensions import Unpack

from ._base import Races
from ._options import Options, checked_seed, start_of
from ._spaces import action_space, as_numbers, observation_space


def refuse_learners(options: Options) -> None:
    if "learners" in options:
        raise ValueError("for several learners in a race, use chicane.parallel_env(learners=...)")


class RaceEnv(Races, gymnasium.Env[Any, Any]):
    """One learner in a race. `chicane.Options` lists the keywords."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        refuse_learners(options)
        complete = self._open(options, render_mode)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": complete["rate"]}
        self.observation_space = observation_space(complete)
        self.action_space = action_space(complete)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begins an episode at the green light. `options` may give this one another `start`."""
        seed = checked_seed(seed)
        own = self._first_seed(self.np_random) if seed is None else seed
        self._batch.reset([own], [True], start_of(options))
        super().reset(seed=seed)
        observation, *_, info = self._batch.one(0)
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._batch.step(as_numbers(action, self.action_space), False)
        return self._batch.one(0)

    def expert_action(self) -> Any:
        """What an expert rival would do just now. Asking does not change the race."""
        return self._expert(self.action_space.shape)[0]

    def render(self) -> Any:
        return self._picture(0) if self.render_mode else None
