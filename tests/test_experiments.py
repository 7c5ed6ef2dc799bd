"""What the Compare tab says in words, held against the kept results."""

import pytest

from s2s.experiments.designs import EXPERIMENTS, WORD_FOR_WORD
from s2s.experiments.results import read_results


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_results_are_those_of_the_design(name):
    results, design = read_results(name), EXPERIMENTS[name]
    assert results.steps == design.steps
    assert set(zip(results.table.variant, results.table.seed, strict=True)) == {
        (variant, seed) for variant in design.variants for seed in range(3)
    }


@pytest.mark.parametrize(
    ("name", "better", "worse", "group"),
    [
        ("reversal", "reversed", "forward", None),
        ("cells-gap", "GRU", "simple RNN", None),
        ("cells-gap", "LSTM", "simple RNN", None),
        ("cells", "simple RNN", "LSTM", "17-20"),
        ("cells", "simple RNN", "GRU", "17-20"),
        ("bottleneck", "40 units", "16 units", "17-20"),
        ("bottleneck", "96 units", "40 units", "17-20"),
        ("bottleneck", "96 units, attention", "96 units", "17-20"),
        ("bottleneck", "40 units", "16 units, attention", "17-20"),
        ("word-for-word", "encoder-decoder", WORD_FOR_WORD, "adjective moves"),
        ("word-for-word", "encoder-decoder", WORD_FOR_WORD, "target longer"),
        ("word-for-word", "encoder-decoder", WORD_FOR_WORD, "target shorter"),
    ],
)
def test_each_finding_holds_for_every_seed(name, better, worse, group):
    results = read_results(name)
    assert min(results.by_seed(better, group)) > max(results.by_seed(worse, group))
