"""Joey NMT's side of `peer.py`. It runs in the peer's own environment, and prints its figures as JSON.

Usage: joey.py FOLDER, which holds job.json and the pairs, already cut into s2s's tokens.
"""

import json
import sys
import time
from pathlib import Path

import torch
from joeynmt.config import parse_global_args
from joeynmt.prediction import predict, prepare
from joeynmt.training import TrainManager

BATCHES = (64, 128)  # its best of 16 to 256

folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text())
(folder / "model").mkdir()


def side(name: str) -> dict[str, object]:
    return {"lang": name, "level": "word", "max_length": 200, "voc_file": str(folder / f"vocabulary.{name}")}


def half(embedding: int, units: int) -> dict[str, object]:
    shape = {"type": "recurrent", "rnn_type": "lstm", "hidden_size": units, "num_layers": 1}
    return shape | {"embeddings": {"embedding_dim": embedding, "dropout": job["dropout"]}}


parts = {"train": str(folder / "train"), "dev": str(folder / "shuffled"), "test": str(folder / "sorted")}
arguments = parse_global_args(
    {
        "name": "peer",
        "model_dir": str(folder / "model"),
        "use_cuda": False,
        "data": parts | {"dataset_type": "plain", "src": side("src"), "trg": side("trg")},
        "training": {
            "optimizer": "adam",
            "scheduling": "exponential",
            "clip_grad_norm": 1.0,
            "batch_size": job["batch_sentences"],
            "updates": job["steps"],
            "validation_freq": 10**9,
        },
        "testing": {"max_output_length": 200},
        "model": {
            "encoder": half(192, 128) | {"bidirectional": True},
            "decoder": half(256, 256) | {"attention": "luong", "hidden_dropout": job["dropout"]},
        },
    }
)
model, training, shuffled, by_length = prepare(arguments, rank=0, mode="train")
common = {"device": arguments.device, "n_gpu": 0, "autocast": arguments.autocast}
trainer = TrainManager(
    model=model, model_dir=arguments.model_dir, rank=0, train_args=arguments.train, dev_args=arguments.test, **common
)
marks = []
trainer.optimizer.register_step_post_hook(lambda *_: marks.append((time.perf_counter(), trainer.stats.total_tokens)))
trainer.train_and_validate(training, shuffled)
(start, before), (end, after) = marks[job["warm_up"]], marks[-1]


class EndOnCue:
    """Barely trained, Joey would end at once. This hook ends each sentence after as many tokens as s2s wrote."""

    def __init__(self, lengths: list[int]) -> None:
        self.lengths, self.step = torch.tensor(lengths), 0

    def __call__(self, module, positional, given, results) -> None:
        # The length rides in one number of the encoder's output, which Joey reorders along with its beams.
        if given["return_type"] == "encode":
            results[0][:, 0, 0], self.step = self.lengths[given["indices"]], 0
        else:
            self.step += 1
            results[0][:, 0, model.eos_index] = torch.where(given["encoder_output"][:, 0, 0] > self.step, -1e9, 1e4)


def translating(sentences, lengths: list[int], beam: int, batch: int) -> float:
    settings = arguments.test._replace(beam_size=beam, batch_size=batch, batch_type="sentence", eval_metrics=[])
    with model.register_forward_hook(EndOnCue(lengths), with_kwargs=True):
        start = time.perf_counter()
        written = predict(model=model, data=sentences, args=settings, **common)[3]
        elapsed = time.perf_counter() - start
    assert [len(tokens) for tokens in written] == lengths
    return elapsed


figures = {
    "parameters": sum(weight.numel() for weight in model.parameters()),
    "tokens_a_second": (after - before) / (end - start),
    "seconds": {
        order: {
            beam: min(translating(sentences, job["lengths"][order], beam, batch) for batch in BATCHES)
            for beam in (1, 5)
        }
        for order, sentences in {"shuffled": shuffled, "sorted": by_length}.items()
    },
}
print(json.dumps(figures))
