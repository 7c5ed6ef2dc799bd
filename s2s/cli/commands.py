"""What each command takes, and what it calls."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from s2s import limits
from s2s.backend import keep_memory_flat, limit_threads

app = typer.Typer(
    help="See a sequence-to-sequence translator think.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

ModelName = Annotated[str | None, Option("--model", help="A shipped model's name, a model folder, or its zip.")]
Beam = Annotated[int, Option(min=1, max=limits.BEAM_WIDTH, help="The beam's width; 1 is greedy.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
PairPath = Annotated[Path, Argument(metavar="FILE", help="Pairs as TSV, CSV, xlsx or JSON Lines; may be packed.")]
SecondPath = Annotated[Path | None, Argument(metavar="[FILE2]", help="The targets, if FILE has only the sources.")]
NewFolder = Annotated[Path, Option(help="The model folder to make. Nothing is ever overwritten.")]


def remark(text: str) -> None:
    print(text, file=sys.stderr)


def pairs_in(path: Path, second: Path | None = None) -> list[tuple[str, str]]:
    from s2s.text.pairs import read_pairs

    read = read_pairs(path, second)
    for text in read.remarks:
        remark(f"{path.name}: {text}")
    return read.pairs


@app.command()
def serve(
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 7860.")] = None,
    host: Annotated[str | None, Option(help="By default 127.0.0.1. 0.0.0.0 lets a classroom in.")] = None,
    model: Annotated[list[Path] | None, Option(help="A model folder or zip to offer too. May be repeated.")] = None,
    lessons: Annotated[Path | None, Option(help="A folder of your own lessons, to offer too.")] = None,
) -> None:
    """Serve the page."""
    keep_memory_flat()
    limit_threads()
    from s2s.web.server import serve

    serve(host, port, model or [], lessons)


@app.command()
def models(as_json: AsJson = False) -> None:
    """List the shipped models."""
    from s2s.cli.reports import print_models

    print_models(as_json)


@app.command()
def translate(
    text: Annotated[str | None, Argument(help="Without it: one line out for each line in.")] = None,
    model: ModelName = None,
    beam: Beam = 1,
) -> None:
    """Translate a text, or standard input."""
    keep_memory_flat()
    from s2s.cli.stream import translate_lines, translate_text

    whole = translate_lines(model, beam) if text is None else translate_text(model, beam, text)
    raise typer.Exit(0 if whole else 1)


@app.command()
def pairs(file: PairPath, file2: SecondPath = None) -> None:
    """Print sentence pairs as they are read, with a tab between the sides."""
    sys.stdout.writelines(f"{source}\t{target}\n" for source, target in pairs_in(file, file2))


@app.command()
def train(
    file: PairPath,
    file2: SecondPath = None,
    *,
    out: NewFolder,
    recipe: Annotated[str | None, Option(help="A shipped recipe's name, or a TOML file.")] = None,
    valid: Annotated[Path | None, Option(help="Pairs to validate on. By default some are held out.")] = None,
    test: Annotated[Path | None, Option(help="Pairs to score once, at the end, for the card.")] = None,
    minutes: Annotated[float | None, Option(help="Fit the training, with its schedule, in this time.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with a run that was cut off.")] = False,
) -> None:
    """Train a model on sentence pairs."""
    from s2s.store import check_free

    check_free(out)
    training = pairs_in(file, file2)
    validation, held_back = (None if path is None else pairs_in(path) for path in (valid, test))

    from s2s.training.progress_bar import progress_bar
    from s2s.training.recipe import read_recipe
    from s2s.training.train import train_to_folder

    chosen = None if recipe is None else read_recipe(recipe)
    with progress_bar() as watch:
        options = {"valid": validation, "test": held_back or (), "minutes": minutes, "resume": resume}
        train_to_folder(training, out, chosen, watch=watch, remark=remark, **options)  # type: ignore[arg-type]
    remark(f"Wrote {out}. See it with: s2s serve --model {out}")


@app.command()
def evaluate(
    file: PairPath, file2: SecondPath = None, model: ModelName = None, beam: Beam = 1, as_json: AsJson = False
) -> None:
    """Score a model on sentence pairs."""
    given = pairs_in(file, file2)

    from s2s import load
    from s2s.cli.reports import print_evaluation
    from s2s.training.evaluate import evaluate

    print_evaluation(evaluate(load(model), given, beam), as_json)


@app.command()
def export(
    text: str,
    out: Annotated[Path, Option(help="A new file that ends in .html, .json or .csv.")],
    model: ModelName = None,
    beam: Beam = 1,
) -> None:
    """Write a text's traces to a file."""
    from s2s import load
    from s2s.export import export_to

    export_to(out, lambda: load(model).traces(text, beam))


@app.command("import")
def import_model(
    file: Annotated[Path, Argument(metavar="MODEL.keras", help="Your own trained model, as .keras or .h5.")],
    *,
    source_vocab: Annotated[Path, Option(help="JSON: a list of tokens, or a map from token to index.")],
    target_vocab: Annotated[Path, Option(help="The same, for the target.")],
    tokens: Annotated[Literal["char", "word"], Option(help="What a token is.")],
    start: Annotated[str, Option(help=r"The start token. \t and \n stand for a tab and a new line.")],
    end: Annotated[str, Option(help="The end token.")],
    out: NewFolder,
    reverse: Annotated[bool, Option("--reverse", help="It was trained on reversed sources.")] = False,
    pad_to: Annotated[int | None, Option(help="It was trained on sources padded, unmasked, to this length.")] = None,
    pad: Annotated[str | None, Option(metavar="TOKEN|zeros", help="What they were padded with.")] = None,
) -> None:
    """Turn a Keras encoder-decoder into a model folder."""
    from s2s.training.importing.convert import TextOptions, import_keras

    options = TextOptions(source_vocab, target_vocab, tokens, start, end, reverse, pad_to, pad)
    gap = import_keras(file, options, out, remark)
    remark(f"Wrote {out}. On probe inputs its probabilities are within {gap:.0e} of the original's.")


@app.command()
def experiment(
    name: Annotated[Literal["reversal", "cells", "cells-gap", "bottleneck", "word-for-word"], Argument()],
    out: Annotated[Path, Option(help="A new JSON file for the results.")],
) -> None:
    """Rerun one of the experiments of the Compare tab."""
    from s2s.experiments.run import run_experiment

    run_experiment(name, out, remark)
