"""The shapes of observations and actions."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _native

#: The name of each class, by its number in a mask.
CLASSES: tuple[str, ...] = tuple(_native.CLASSES)

_STATE_SIZE = sum(size for _, size, _ in _native.STATE_FIELDS)


def read_state(state: ArrayLike) -> dict[str, NDArray[np.float64]]:
    """A state's parts by name, in metres, seconds and radians. It also takes a batch of states."""
    numbers = np.asarray(state, dtype=np.float64)
    if numbers.shape[-1:] != (_STATE_SIZE,):
        raise ValueError(f"a state has {_STATE_SIZE} numbers, and this has shape {numbers.shape}")
    parts, first = {}, 0
    for name, size, scale in _native.STATE_FIELDS:
        parts[name] = numbers[..., first : first + size] * scale
        first += size
    return parts


def observation_space(options: Mapping[str, Any]) -> spaces.Space[Any]:
    width, height = options["size"]

    def part(sense: str) -> spaces.Space[Any]:
        if sense == "state":
            return spaces.Box(-_native.STATE_LIMIT, _native.STATE_LIMIT, (_STATE_SIZE,))
        if sense == "pixels":
            return spaces.Box(0, 255, (height, width, 3), np.uint8)
        if sense == "depth":
            return spaces.Box(0, _native.FAR, (height, width, 1))
        return spaces.Box(0, len(CLASSES) - 1, (height, width, 1), np.uint8)

    senses = options["observation"]
    if len(senses) == 1:
        return part(senses[0])
    return spaces.Dict({sense: part(sense) for sense in senses})


def action_space(options: Mapping[str, Any]) -> spaces.Space[Any]:
    if options["action"] == "discrete":
        return spaces.Discrete(9)
    if options["action"] == "pedals":
        return spaces.Box(np.array([-1, 0, 0, 0], np.float32), np.ones(4, np.float32))
    return spaces.Box(-1, 1, (2,))


def as_numbers(action: Any, space: spaces.Space[Any]) -> NDArray[np.float64]:
    """An action, or a batch of them, that has the shape of `space`."""
    try:
        numbers = np.asarray(action, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"an action is numbers from {space}, not {action!r}") from None
    if numbers.shape != space.shape:
        raise ValueError(
            f"an action must have shape {space.shape}, not {numbers.shape}; see the action space"
        )
    return numbers
