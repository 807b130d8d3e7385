"""Chicane's racing environment for bots.

Importing it registers ``chicane/Race-v0``, for ``gymnasium.make`` and ``gymnasium.make_vec``.
"""

import gymnasium

from . import _native
from ._base import Snapshot
from ._env import RaceEnv
from ._options import Options, Place
from ._parallel import ParallelRaceEnv
from ._spaces import CLASSES, read_state
from ._vector import RaceVectorEnv

__all__ = [
    "CLASSES",
    "Options",
    "ParallelRaceEnv",
    "Place",
    "RaceEnv",
    "RaceVectorEnv",
    "Snapshot",
    "parallel_env",
    "read_state",
]
__version__: str = _native.VERSION

#: PettingZoo's usual name for it.
parallel_env = ParallelRaceEnv

gymnasium.register(
    "chicane/Race-v0", entry_point="chicane:RaceEnv", vector_entry_point="chicane:RaceVectorEnv"
)
