"""The keywords that every environment takes. The native part checks them."""

import json
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np

Track = str | int | os.PathLike[str]
Weather = Literal["clear", "overcast", "fog", "rain", "snow"]
Sense = Literal["state", "pixels", "depth", "classes"]


class Place(TypedDict, total=False):
    """Where an episode begins. Whatever is left out is 0."""

    distance: float
    """In metres past the start line."""
    speed: float
    """In m/s."""
    lateral: float
    """In metres right of the road's centre."""
    heading: float
    """In radians right of the road's direction."""


class Options(TypedDict, total=False):
    """The keywords of an environment. Each episode's seed chooses from a list or a range."""

    track: Track | Sequence[Track]
    """A name, a file, a pack, a circuit's seed, or "stage:SEED" or "stunt:SEED"."""
    reverse: bool
    weather: Weather | Sequence[Weather] | None
    hour: float | None
    grip: float | tuple[float, float]
    """Multiplies every tyre's grip: from 0.4 to 1.35."""
    car: str | os.PathLike[str]
    assists: Mapping[str, bool]
    name: str
    """The driver's, in replays."""
    rivals: int
    difficulty: Literal["easy", "medium", "hard", "expert"]
    laps: int
    start: Literal["grid", "random"] | Place
    seconds: float | None
    """An episode is truncated after so long."""
    patience: float | None
    """An episode fails after so many seconds with no headway. With None, it never fails."""
    rate: int
    """Steps in a second of racing. It must divide 120."""
    action: Literal["continuous", "pedals", "discrete"]
    observation: Sense | Sequence[Sense]
    camera: Literal["bonnet", "chase", "top"]
    size: int | tuple[int, int]
    """A picture's width and height."""
    reward: Mapping[str, float]
    """Weights, by part."""


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        # More than any option takes, and few enough to write out.
        return list(value[:1000])
    raise TypeError(f"{value!r} is not a number, a string, a path, a list or a dictionary")


def _encode(name: str, value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError:
        raise ValueError(f"`{name}` must be finite, not {value!r}") from None
    except TypeError as error:
        raise TypeError(f"`{name}`: {error}") from None


def to_json(options: Mapping[str, object]) -> str:
    members = (f"{json.dumps(name)}: {_encode(name, value)}" for name, value in options.items())
    return "{" + ", ".join(members) + "}"


def start_of(options: Mapping[str, Any] | None, others: Sequence[str] | None = ()) -> str | None:
    """The JSON of a reset's start, if any. Its options may hold `others` too, or with None any."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise TypeError('the options of a reset are a dictionary, such as {"start": "random"}')
    for name in options:
        if others is not None and name != "start" and name not in others:
            raise ValueError(
                f"a reset has no option {name!r}; it takes 'start', and the rest are given as the "
                "environment is made"
            )
    return _encode("start", options["start"]) if "start" in options else None


def checked_seed(seed: Any) -> int | None:
    if seed is None:
        return None
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**64:
        raise ValueError(f"a seed is a whole number from 0 up to 2**64 - 1, not {seed!r}")
    return operator.index(seed)
