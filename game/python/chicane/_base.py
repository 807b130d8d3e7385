"""What the three kinds of environment share."""

import copy
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import to_json

#: The width and the height of what `render` returns.
RENDER_SIZE = (640, 360)


@dataclass(frozen=True)
class Snapshot:
    """An environment at one moment. It can be restored any number of times, and pickled."""

    _batch: _native.Batch


class Races:
    """One or more races, on the native side."""

    def _open(
        self,
        options: Mapping[str, object],
        render_mode: str | None,
        count: int = 1,
        threads: int | None = 1,
    ) -> dict[str, Any]:
        """Returns the options, with every default filled in."""
        if render_mode not in (None, "rgb_array"):
            raise ValueError(
                f"render_mode is None or 'rgb_array', not {render_mode!r}; to watch an episode, "
                "call save_replay(FILE) and run `chicane replay FILE`"
            )
        self._batch = _native.Batch(to_json(options), count, threads)
        complete: dict[str, Any] = json.loads(self._batch.options)
        return complete

    def _index(self, index: int) -> int:
        if not 0 <= index < self._batch.count:
            raise IndexError(f"index must be from 0 to {self._batch.count - 1}, not {index}")
        return index

    def _first_seed(self, rng: np.random.Generator) -> int | None:
        """For a reset with no seed. After the first, each episode's seed follows from the last."""
        return None if self._batch.has_begun else int(rng.integers(2**53))

    def _expert(self, action_shape: tuple[int, ...] | None) -> NDArray[Any]:
        """A row for each learner."""
        actions = self._batch.expert()
        return actions.reshape(-1, *action_shape) if action_shape else actions.astype(np.int64)

    def _picture(self, index: int) -> NDArray[np.uint8]:
        width, height = RENDER_SIZE
        return self._batch.render(index, RENDER_SIZE).reshape(height, width, 3)

    def episode(self, index: int = 0) -> dict[str, Any]:
        """This episode's `seed`, its `track` and that one's `length`, and its `state_hash`."""
        return self._batch.episode(self._index(index))

    def replay(self, index: int = 0) -> bytes:
        """This episode so far, as the content of a replay's file."""
        return self._batch.replay(self._index(index))

    def save_replay(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """Writes this episode so far, for `chicane replay` and whatever else takes a replay."""
        Path(path).write_bytes(self.replay(index))

    def save(self) -> Snapshot:
        """All that decides what comes next, the seeds of later episodes included."""
        return Snapshot(copy.copy(self._batch))

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of an environment with the same options."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes what save() returned, not a {type(snapshot).__name__}")
        saved, own = snapshot._batch, self._batch
        if (saved.options, saved.count) != (own.options, own.count):
            raise ValueError("the snapshot is of an environment with other options")
        self._batch = copy.copy(saved)
