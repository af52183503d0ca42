import tracemalloc
import zlib

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

from perceptron import max_margin
from perceptron.core.data.catalogue import CATALOGUE, Recipe
from perceptron.core.data.dataset import Dataset, Edit
from perceptron.core.data.problem import Framing, pose

RECIPE = Recipe(n=200, seed=1, gap=1, noise=0.15)
IRIS = CATALOGUE["iris"].make(RECIPE)
ALL = (0, 1, 2, 3)


def test_iris_is_scikit_learns():
    assert np.array_equal(IRIS.X, load_iris().data)
    assert np.array_equal(IRIS.y, load_iris().target)


@pytest.mark.parametrize("name", ["blobs", "blobs3"])
def test_without_noise_blobs_are_the_gap_apart(name):
    data = CATALOGUE[name].make(Recipe(n=5000, seed=3, gap=0.8, noise=0))
    assert 0.4 <= max_margin(data.X, data.y).margin < 0.65


def test_links_rely_on_these_exact_points():
    rows = {n: entry.make(RECIPE) for n, entry in CATALOGUE.items()}
    sums = {n: zlib.crc32((np.column_stack([d.X, d.y]) + 0.0).tobytes()) for n, d in rows.items()}
    assert sums == {
        "admission": 2847474443,
        "football": 4102575911,
        "and": 1507171515,
        "or": 1237359586,
        "nand": 2538207657,
        "xor": 3944372066,
        "blobs": 1152422540,
        "circles": 4115673040,
        "moons": 20472441,
        "target": 1055550979,
        "quadrants": 3268552151,
        "spirals": 1146691575,
        "blobs3": 3560704977,
        "iris": 2795602469,
        "species": 2795602469,
        "digits": 2403462723,
        "five": 845196673,
        "blank": 0,
    }


def test_the_split_is_seeded_and_the_scale_comes_from_the_training_rows_alone():
    framing = Framing(ALL, layer=True, scale=True, test=33, seed=1)
    problem = pose(IRIS, (), framing)
    assert (problem.train.sum(), (~problem.train).sum()) == (100, 50)
    assert np.allclose(problem.X, StandardScaler().fit(IRIS.X[problem.train]).transform(IRIS.X))
    assert not np.array_equal(problem.train, pose(IRIS, (), framing._replace(seed=2)).train)


def test_without_a_bias_features_are_scaled_but_not_centred():
    problem = pose(IRIS, (), Framing(ALL, scale=True, centre=False))
    assert np.allclose(problem.X, IRIS.X / IRIS.X.std(axis=0))


def test_weights_in_either_units_give_the_same_scores():
    problem, theta = pose(IRIS, (), Framing(ALL, scale=True)), np.array([[1, -2, 0.5, 3, 4]])
    (original,) = problem.scaler.original_weights(theta)
    assert np.allclose(IRIS.X @ original[:-1] + original[-1], problem.X @ theta[0, :-1] + 4)
    assert np.allclose(problem.scaler.scaled_weights(original[None]), theta)


def test_one_class_against_another_or_the_rest():
    against_one = pose(IRIS, (), Framing(ALL, positive=1, negative=2))
    assert (against_one.class_names, against_one.counts) == (("virginica", "versicolor"), [50, 50])
    assert pose(IRIS, (), Framing(ALL, positive=0)).counts == [100, 50]


def test_an_edit_moves_one_point_and_nothing_else():
    framing = Framing(ALL, scale=True, test=30)
    edits = Edit(0, (99, 99, 99, 99, 1)), Edit(1, ()), Edit(150, (5, 3, 1, 0.2, 0))
    before, after = pose(IRIS, (), framing), pose(IRIS, edits, framing)
    assert after.rows.tolist() == [0, *range(2, 151)]
    assert np.array_equal(after.X[1:-1], before.X[2:])
    assert after.train.tolist() == [*np.delete(before.train, 1), True]


@pytest.mark.parametrize(("scale", "copies"), [(False, 0.2), (True, 1.7)])
def test_a_large_table_is_copied_only_to_scale_it(scale, copies):
    X = np.asfortranarray(np.random.default_rng(0).normal(3, 2, (50_000, 100)))
    data = Dataset(X, np.arange(len(X)) % 2.0, tuple(map(str, range(100))), ("a", "b"))
    tracemalloc.start()
    problem = pose(data, (), Framing(tuple(range(100)), scale=scale))
    seen, is_lopsided = problem.examples[0], problem.lopsided
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < copies * X.nbytes
    assert np.allclose(seen, StandardScaler().fit_transform(X) if scale else X)
    assert not is_lopsided
