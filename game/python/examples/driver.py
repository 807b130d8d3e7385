"""A hand-written driver. Run `python driver.py [TRACK]`, and then `chicane replay lap.replay`."""

import sys

import numpy as np

import chicane

AHEAD = np.array([0, 5, 10, 16, 24, 34, 46, 60, 76, 95, 120, 150, 185, 225])  # metres
CORNERING, BRAKING = 7.0, 5.5  # m/s², on a surface with a grip of 1


def drive(observation: np.ndarray) -> list[float]:
    """Aims at the road ahead, at a speed from which it can brake for every bend in sight."""
    state = chicane.read_state(observation)
    speed, grip = state["velocity"][0], state["road_grip"]
    in_bends = CORNERING * grip / np.maximum(abs(state["road_curvature"]), 1e-4)
    allowed = np.sqrt(in_bends + 2 * BRAKING * grip * AHEAD).min()
    bearing = np.interp(6 + 0.5 * speed, AHEAD[1:], state["road_bearing"][:-1])
    return [(2 + speed / 6) * bearing, (allowed - speed) / 2]


env = chicane.RaceEnv(track=sys.argv[1] if len(sys.argv) > 1 else "millbrook")
observation, info = env.reset(seed=0)
terminated = truncated = False
while not (terminated or truncated):
    observation, reward, terminated, truncated, info = env.step(drive(observation))
print(f"Finished in {info['lap_time']} s" if info["finished"] else "Did not finish")
env.save_replay("lap.replay")
