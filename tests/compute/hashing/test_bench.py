import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.hashing import rates
from glyphstudio.compute.hashing.attacks import KINDS, parse_attacks
from glyphstudio.compute.hashing.bench import ALL_ATTACKS, BenchParams, attacked, run_bench
from glyphstudio.compute.hashing.figures import FigureParams, paper_figure
from glyphstudio.compute.hashing.methods import TITLES, HashSettings, hasher
from glyphstudio.errors import UserError
from glyphstudio.progress import silent


@pytest.mark.parametrize(
    ("copies", "unrelated", "expected"),
    [
        ([1, 2], [3, 4], 0),
        ([3, 4], [1, 2], 1),
        ([5, 5], [5, 5], 0.5),
        ([1, 2, 3, 6], [4, 7, 8, 9], 0.25),
    ],
)
def test_equal_error_rate(copies, unrelated, expected):
    assert rates.error_rates(np.array(copies), np.array(unrelated)).equal_error == expected


@given(st.integers(0, 2**16), st.integers(1, 500))
def test_ties_never_let_in_too_many_false_accepts(seed, levels):
    copies, unrelated = np.random.default_rng(seed).integers(0, levels, (2, 3000))
    found = rates.error_rates(copies, unrelated)
    assert (unrelated < found.threshold).mean() <= 0.001 < (unrelated <= found.threshold).mean()
    assert (np.diff(found.false_rejects) <= 0).all() and found.false_rejects[-1] == 0


@pytest.mark.parametrize("count", [2, 400, 401, 1000, 10_000])
def test_every_picture_meets_others_and_pairs_stay_few(count):
    pairs = rates.unrelated_pairs(count)
    assert len(np.unique(pairs[:, 0])) == count and len(pairs) < 330_000
    assert (pairs[:, 0] != pairs[:, 1]).all()


def test_attacks_read_back_as_written():
    assert len(parse_attacks("standard")) == 18
    assert list(map(str, parse_attacks("JPEG  30+blur 1.5，shift ３%,"))) == [
        "jpeg 30 + blur 1.5",
        "shift 3",
    ]


@pytest.mark.parametrize("text", ["", "twirl 3", "jpeg", "jpeg 0", "blur nan", "blur 1+" * 9])
def test_a_bad_attack_is_refused(text):
    with pytest.raises(UserError):
        BenchParams(attacks=text)


@pytest.mark.parametrize("name", KINDS)
def test_every_attack_bears_its_extremes_on_tiny_pictures(name):
    for amount in KINDS[name].low, KINDS[name].high:
        for shape in (1, 1), (2, 3):
            assert parse_attacks(f"{name} {amount}")[0](np.zeros(shape, np.uint8)).size


def test_the_bench_ranks_the_methods_and_its_worst_pairs_are_real(scenes):
    pictures = [np.zeros((9, 9), np.uint8), *scenes[:6, ::2, ::2]]
    params = BenchParams(attacks="rotate-loose 45, noise 10", seed=3)
    bench = run_bench(pictures, HashSettings(), params)
    assert (bench.pictures, bench.flat) == (6, 1)
    assert bench.attacks == [ALL_ATTACKS, "rotate-loose 45", "noise 10"]
    errors = {name: s.rates.equal_error for name, s in bench.under("rotate-loose 45").items()}
    assert list(errors) == list(TITLES)
    assert errors.pop("disc") == 0 and min(errors.values()) > 0.1
    assert bench.by_angle["disc"].max() < 0.1 < bench.by_angle["phash"].max()
    for name, score in bench.under(ALL_ATTACKS).items():
        method = hasher(name, HashSettings())
        np.testing.assert_allclose(score.histograms.sum(axis=1), 1)
        for pair in score.worst[0], score.worst[-1]:
            changed = attacked(pictures, pair.changed, *parse_attacks(pair.attack), bench.seed)
            hashes = method.hash([changed, pictures[pair.original]])
            again = method.distances(hashes[:1], hashes[1:], silent)
            assert again[0, 0] == pytest.approx(pair.distance, abs=2e-3)


def test_one_picture_is_not_a_bench(scenes):
    with pytest.raises(UserError, match="at least 2"):
        run_bench(scenes[:1], HashSettings(), BenchParams())


def test_the_papers_conclusions_hold_on_average(scenes):
    def errors(number):
        figure = paper_figure(number, scenes, HashSettings(), FigureParams(key_count=3))
        assert not np.array_equal(*figure.curves[-1].false_rejects[:2])
        return {(c.attack, c.label): c.equal_errors.mean() for c in figure.curves}

    loose = errors(8)
    assert loose["rotate-loose 16", "Radius 100"] < loose["rotate-loose 16", "Plain"]
    by_distance = errors(10)
    nearest = by_distance["rotate-crop 8", "Distance 20, 91.66% public"]
    assert nearest < list(by_distance.values())[-1]
