"""Small random models, the command line, and a running server."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

import s2s
from s2s.config import ModelConfig, SideConfig
from s2s.model import Model
from s2s.shapes import weight_shapes
from s2s.tables import Projection, Sample, Tables
from s2s.text.learn import learn_tokenizer

ROOT = Path(__file__).parent.parent
S2S = [sys.executable, "-c", "from s2s.cli import main; main()"]

NETWORKS = {
    "rnn": {"cell": "rnn", "units": (5, 4), "reverse_source": True, "embedding": "one-hot"},
    "gru": {"cell": "gru", "units": (6,), "attention": True, "reverse_source": True},
    "classic gru": {"cell": "gru", "units": (3,), "reset_after": False, "embedding": 3},
    "deep lstm": {"cell": "lstm", "units": (5, 6, 4, 5), "tie_output": True},
    "full lstm": {"cell": "lstm", "units": (6,), "attention": True, "lookahead": 3, "output_hidden": 7},
}

load = cache(s2s.load)


def random_tables(network, targets="x y z", seed=0):
    options = dict(NETWORKS[network])
    side = SideConfig(tokens="word", spacing="ignore", embedding=options.pop("embedding", 4))
    config = ModelConfig(source=side, target=side, **options)
    source, target = learn_tokenizer(["a b c d e"], side, 50), learn_tokenizer([targets], side, 50)
    rng = np.random.default_rng(seed)
    shapes = weight_shapes(config, len(source), len(target))
    weights = {name: rng.normal(0, 0.8, shape).astype("float32") for name, shape in shapes.items()}
    sample = Sample(training=(("a b", "x y"), ("b c", "x y z"), ("d", "y y x")))
    return Tables(network, config, source, target, weights, Projection.first_two(config.units[-1]), sample=sample)


@cache
def random_model(network):
    return Model(random_tables(network))


def run(*arguments, stdin=b"", **options):
    done = subprocess.run([*S2S, *map(str, arguments)], input=stdin, capture_output=True, timeout=200, **options)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(port, command=(*S2S, "serve"), env=None, **options):
    env = (env or dict(os.environ)) | {"GRADIO_SERVER_PORT": str(port)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, **options) as server:
        try:
            assert any("is running on" in line for line in server.stdout)
            yield server
        finally:
            server.kill()


@contextmanager
def chromium():
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    from shutil import which

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--no-sandbox", "--disable-background-networking", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=which("chromium"), args=flags)
