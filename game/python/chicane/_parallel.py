"""PettingZoo's parallel interface, for several learners in one race."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv
from typing_extensions import Unpack

from ._base import Races, Snapshot
from ._options import Options, checked_seed, start_of
from ._spaces import action_space, as_numbers, observation_space

ByAgent = dict[str, Any]


class ParallelRaceEnv(Races, ParallelEnv[str, Any, Any]):
    """Learners `car_0`, `car_1` and so on, from the back of the grid.

    One whose episode has ended leaves `agents`, and the others pass through its car.
    """

    metadata = {"name": "chicane_race_v0", "render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self, learners: int = 2, *, render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        complete = self._open({**options, "learners": learners}, render_mode)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": complete["rate"]}
        self.possible_agents = [f"car_{number}" for number in range(complete["learners"])]
        self.agents = []
        self.observation_spaces = {it: observation_space(complete) for it in self.possible_agents}
        self.action_spaces = {agent: action_space(complete) for agent in self.possible_agents}

    def _known(self, agent: str) -> str:
        if agent not in self.action_spaces:
            raise ValueError(f"there is no agent {agent!r}; they are {self.possible_agents}")
        return agent

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def _collect(self, agents: list[str]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """What `step` returns for these agents. Those that are still racing become `agents`."""
        rows = {agent: self._batch.one(self.possible_agents.index(agent)) for agent in agents}
        seen, rewards, terminated, truncated, infos = (
            {agent: row[part] for agent, row in rows.items()} for part in range(5)
        )
        self.agents = [agent for agent in agents if not (terminated[agent] or truncated[agent])]
        return seen, rewards, terminated, truncated, infos

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Begins an episode at the green light. `options` may give this one another `start`."""
        own = self._first_seed(np.random.default_rng()) if seed is None else checked_seed(seed)
        # PettingZoo requires that unknown options are passed over.
        self._batch.reset([own], [True], start_of(options, others=None))
        observations, *_, infos = self._collect(self.possible_agents)
        return observations, infos

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise ResetNeeded("no agent is racing; reset first")
        if not isinstance(actions, dict):
            raise TypeError(f"a step takes a dictionary with an action for each of {self.agents}")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise ValueError(f"a step needs an action for every agent, and lacks {missing}")
        numbers = np.zeros((len(self.possible_agents), *(self.action_space("car_0").shape or ())))
        for agent, action in actions.items():
            if self._known(agent) in self.agents:
                row = self.possible_agents.index(agent)
                numbers[row] = as_numbers(action, self.action_spaces[agent])
        self._batch.step(numbers, False)
        return self._collect(self.agents)

    def expert_action(self) -> ByAgent:
        """What an expert rival would do in each agent's place just now."""
        actions = self._expert(self.action_space("car_0").shape)
        return {agent: actions[self.possible_agents.index(agent)] for agent in self.agents}

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self._collect(self.possible_agents if self._batch.has_begun else [])

    def render(self) -> Any:
        return self._picture(0) if self.render_mode else None
