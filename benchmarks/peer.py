"""Training and translating, beside Joey NMT with the same pairs, tokens, batch size and parameter count."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import s2s
from benchmarks.measuring import Data, Row, seconds, shown
from s2s.text.pairs import Pair
from s2s.training.batches import bucket
from s2s.training.corpus import Corpus
from s2s.training.fit import Progress, fit
from s2s.training.learner import Learner
from s2s.training.recipe import read_recipe
from tests.support import ROOT

STEPS, WARM_UP = 40, 4


def our_training(corpus: Corpus) -> tuple[float, int]:
    """Target tokens a second, and the mean number of sentences in a batch."""
    learner, marks = Learner(corpus), []

    def watch(progress: Progress) -> bool:
        marks.append(time.perf_counter())
        return progress.position.step == STEPS

    fit(learner, corpus, watch=watch)
    training = corpus.recipe.training
    batches = bucket(corpus.epoch(0), training.batch_tokens, np.random.default_rng([training.seed, 0]))
    tokens = sum(len(example.target) - 1 for batch in batches[WARM_UP + 1 : STEPS] for example in batch)
    return tokens / (marks[-1] - marks[WARM_UP]), round(statistics.mean(map(len, batches)))


def their_figures(corpus: Corpus, translations: dict[str, list[Pair]], job: dict[str, Any]) -> dict[str, Any]:
    parts = {"train": corpus.pairs, **translations}
    with tempfile.TemporaryDirectory() as scratch:
        for place, (suffix, tokenizer) in enumerate({"src": corpus.source, "trg": corpus.target}.items()):
            Path(scratch, f"vocabulary.{suffix}").write_text("\n".join(map(str, range(len(tokenizer)))))
            for name, pairs in parts.items():
                lines = (" ".join(map(str, tokenizer.encode(pair[place]))) + "\n" for pair in pairs)
                Path(scratch, f"{name}.{suffix}").write_text("".join(lines))
        Path(scratch, "job.json").write_text(json.dumps(job))
        command = [ROOT / ".venv-peer/bin/python", Path(__file__).with_name("joey.py"), scratch]
        done = subprocess.run(command, capture_output=True, text=True)  # its log would drown the table
        assert not done.returncode, done.stderr
        return dict(json.loads(done.stdout.splitlines()[-1]))


def rows(data: Data) -> Iterator[Row]:
    model, sentences = s2s.load(), data.sentences[:2000]
    written = list(zip(sentences, model.translate(sentences), strict=True))
    corpus = Corpus(data.training, read_recipe("en-fr-draft").with_training(casual_typing=False, single_words=False))
    speed, batch = our_training(corpus)
    # Joey does not sort its input, but a user who minds the time might.
    orders = {"shuffled": written, "sorted": sorted(written, key=lambda pair: len(corpus.source.encode(pair[0])))}
    lengths = {order: [len(model.tables.target.encode(text)) + 1 for _, text in orders[order]] for order in orders}
    job = {"steps": STEPS, "warm_up": WARM_UP, "batch_sentences": batch, "lengths": lengths}
    peer = their_figures(corpus, orders, job | {"dropout": corpus.recipe.training.dropout})
    # Straight after the peer's translating, since a shared machine's speed drifts within minutes.
    ours = {beam: min(seconds(model.translate, sentences, beam) for _ in range(2)) for beam in (1, 5)}
    yield Row(
        f"Training, target tokens a second; {batch} pairs a batch",
        f"{speed:,.0f} with {model.card.parameters / 1e6:.1f}M parameters",
        f"{peer['tokens_a_second']:,.0f}, Joey NMT with {peer['parameters'] / 1e6:.1f}M",
        f"{speed / peer['tokens_a_second']:.1f}×",
        "5×",
    )
    for beam, search in {1: "greedy", 5: "beam of 5"}.items():
        for order, note, target in (("shuffled", "", "3×"), ("sorted", ", sorted by length beforehand", "")):
            theirs, what = peer["seconds"][order][str(beam)], f"Python: 2,000 sentences, {search}{note}"
            yield Row(what, shown(ours[beam]), f"{shown(theirs)}, Joey NMT", f"{theirs / ours[beam]:.1f}×", target)
