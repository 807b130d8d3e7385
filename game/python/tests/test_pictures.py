"""Pixels, depths and classes."""

import numpy as np
import pytest

import chicane

LAYERS = ["pixels", "depth", "classes"]


def seen(ring, **options):
    env = chicane.RaceEnv(track=ring, start={"distance": 10, "speed": 10}, **options)
    return env.reset(seed=0)[0]


def shown(classes):
    return {chicane.CLASSES[number] for number in np.unique(classes)}


def test_from_above_the_car_is_on_a_road_of_its_true_width(ring):
    parts = seen(ring, observation=LAYERS, camera="top", size=(200, 130))
    classes, depth = parts["classes"][..., 0], parts["depth"][..., 0]
    assert parts["pixels"].shape == (130, 200, 3)
    rows, columns = np.nonzero(classes == chicane.CLASSES.index("own_car"))
    assert columns.mean() == pytest.approx(99.5, abs=1)
    assert rows.mean() > 90
    road = classes[65] == chicane.CLASSES.index("road")
    assert depth[65, road] == pytest.approx(70, abs=0.3)
    assert road.sum() * 2 * 70 * np.tan(0.45) / 130 == pytest.approx(12, abs=1.2)


def test_from_the_bonnet_there_is_sky_and_a_rival_and_no_own_car(ring):
    parts = seen(ring, observation=LAYERS, rivals=1)
    classes, depth = parts["classes"], parts["depth"]
    assert shown(classes) >= {"sky", "road", "ground", "rival"}
    assert "own_car" not in shown(classes)
    assert (depth[classes == 0] == 1000).all()
    assert 12 < depth[classes == chicane.CLASSES.index("rival")].mean() < 19
    assert (parts["pixels"] == seen(ring, observation="pixels", rivals=1)).all()


@pytest.mark.parametrize("size", [(1, 1), (67, 3), (300, 200)])
def test_any_size_is_drawn(ring, size):
    parts = seen(ring, observation=LAYERS, size=size, camera="chase")
    assert {part.shape[:2] for part in parts.values()} == {size[::-1]}
    assert parts["depth"].min() > 0
