"""Draws observations.png, with the Python package and matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.colors import ListedColormap, LogNorm

import chicane

COLOURS = ["#9cd0ff", "#555555", "#ff5050", "#7cb85c", "#2060d0", "#ffb000", "#1c6030", "#d040ff"]
figure, rows = plt.subplots(3, 3, figsize=(6.4, 6.6), layout="constrained")
for row, camera in zip(rows, ["bonnet", "chase", "top"], strict=True):
    env = chicane.RaceEnv(
        observation=["pixels", "depth", "classes"],
        camera=camera,
        rivals=2,
        start={"distance": 330, "speed": 12},
    )
    seen, _ = env.reset(seed=0)
    for _ in range(30):
        seen, *_ = env.step(env.expert_action())
    row[0].imshow(seen["pixels"])
    row[1].imshow(seen["depth"], cmap="magma_r", norm=LogNorm())
    row[2].imshow(seen["classes"], cmap=ListedColormap([*COLOURS, "white"]), vmin=-0.5, vmax=8.5)
    row[0].set_ylabel(camera)
    for axes, part in zip(row, seen, strict=True):
        axes.set(xticks=[], yticks=[], title=part if camera == "bonnet" else "")
figure.savefig(Path(__file__).with_suffix(".png"))
