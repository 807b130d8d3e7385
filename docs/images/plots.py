"""Draws strategies.png and steering-force.png, with matplotlib.

It takes the program, and a folder from `TRACES=folder cargo test --lib steering_force`.
"""

import json
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

HERE = Path(__file__).parent
LAPS = range(1, 16)


def lap_times(program: str, tyres: str, weather: str) -> np.ndarray:
    flags = ["--laps", "15", "--wear", "--tyres", tyres, "--weather", weather, "--json"]
    result = json.loads(subprocess.check_output([program, "sim", "millbrook", *flags]))
    return np.array(result["cars"][0]["laps"])


def strategies(program: str) -> None:
    figure, (dry, gaps, rain) = plt.subplots(1, 3, figsize=(11.6, 3.4), layout="constrained")
    one_stop = lap_times(program, "hard,hard", "clear")
    for name, tyres, weather, style in [
        ("No stop: hard", "hard", "clear", "C0o-"),
        ("One stop: hard, hard", "hard,hard", "clear", "C1s-"),
        ("Two stops: soft, soft, soft", "soft,soft,soft", "clear", "C2^-"),
        ("Hard, hard", "hard,hard", "rain", "C1s-"),
        ("Wet", "wet", "rain", "C4D-"),
    ]:
        laps = lap_times(program, tyres, weather)
        label = f"{name} ({laps.sum():.0f} s)"
        if weather == "rain":
            rain.plot(LAPS, laps, style, markersize=4, label=label)
        else:
            dry.plot(LAPS, laps, style, markersize=4)
            gaps.plot(LAPS, np.cumsum(laps - one_stop), style, markersize=4, label=label)
    titles = ["Lap times, dry", "Behind the one-stop car, dry", "Lap times, in the rain"]
    for axes, title in zip([dry, gaps, rain], titles, strict=True):
        axes.set(title=title, xlabel="Lap", ylabel="Seconds", xticks=LAPS[::2])
        axes.grid(alpha=0.3)
    for axes in [gaps, rain]:
        axes.legend(fontsize=8, loc="upper left")
    figure.savefig(HERE / "strategies.png")


def steering_force(traces: Path) -> None:
    figure, panels = plt.subplots(2, 2, figsize=(10.8, 5.9), sharey=True, layout="constrained")
    titles = {
        "corner": "A corner",
        "understeer": "Understeer: more and more lock",
        "slide": "A slide, caught",
        "kerb": "A kerb, and a brush with the wall",
    }
    for axes, (name, title) in zip(panels.flat, titles.items(), strict=True):
        trace = np.genfromtxt(traces / f"force-{name}.csv", delimiter=",", names=True)
        time = trace["time"]
        axes.plot(time, trace["force"], "C3", linewidth=2, label="force")
        axes.plot(time, trace["steer"], "C0", label="steering")
        axes.plot(time, trace["cornering_g"], "C7", linewidth=1, label="cornering, g")
        axes.plot(time, trace["drift_deg"] / 45, "C1--", label="drift ÷ 45°")
        axes.set(title=title, xlabel="Seconds", ylabel="← left     right →", ylim=(-1.1, 1.15))
        axes.grid(alpha=0.3)
        axes.label_outer()
        axes.tick_params(labelbottom=True)
    panels[0, 0].legend(fontsize=8, loc="lower left", ncols=4)
    figure.savefig(HERE / "steering-force.png")


strategies(sys.argv[1])
steering_force(Path(sys.argv[2]))
