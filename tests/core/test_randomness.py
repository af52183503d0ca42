import numpy as np
from scipy import stats

from perceptron.core.randomness import normal, permutation, uniform


def test_the_numbers_never_change():
    # Published links depend on these.
    assert uniform(1, 3).tolist() == [0.4327449275927212, 0.4256321780286294, 0.5396686375601871]
    assert normal(1, 3).tolist() == [-0.22490775311896719, 1.1823055590953753, -0.730160699073767]
    assert permutation(1, 8).tolist() == [5, 4, 7, 1, 0, 2, 6, 3]


def test_asking_for_more_leaves_the_first_ones_alone():
    assert (uniform(7, 1000)[400:410] == uniform(7, 10, start=400)).all()
    for n in range(60):
        assert (normal(7, 1000)[:n] == normal(7, n)).all()


def test_the_distributions_are_the_named_ones():
    assert stats.kstest(uniform(0, 50_000), "uniform").pvalue > 0.01
    assert stats.kstest(normal(0, 50_000), "norm").pvalue > 0.01
    assert sorted(permutation(0, 500)) == list(range(500))


def test_seeds_and_streams_are_unrelated():
    draws = [uniform(seed, 5000, stream) for seed in (-1, 0, 1, 2**63) for stream in (0, 1, 2)]
    assert abs(np.corrcoef(draws) - np.eye(12)).max() < 0.06
    assert len(set(np.ravel(draws))) == 12 * 5000
