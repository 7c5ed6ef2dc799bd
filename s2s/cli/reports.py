"""Models and scores, as text or JSON."""

import json

from s2s.card import Evaluation, Scores
from s2s.catalog import shipped_models
from s2s.store import read_card


def print_models(as_json: bool) -> None:
    cards = {name: read_card(folder) for name, folder in shipped_models().items()}
    if as_json:
        listing = [
            {"name": name, "summary": card.about.summary, "parameters": card.parameters}
            | {"config": config.model_dump(), "card": card.model_dump(exclude={"curve"})}
            for name, (config, card) in cards.items()
        ]
        print(json.dumps(listing, indent=1, ensure_ascii=False))
        return
    for name, (_, card) in cards.items():
        print(f"{name:<18} {card.parameters:>9,} parameters  {card.about.summary}")


def print_evaluation(result: Evaluation, as_json: bool) -> None:
    if as_json:
        print(result.model_dump_json(indent=1))
        return
    print("source words  sentences   BLEU   chrF  token accuracy*  exact match  perplexity*")
    for name, scores in [("all", result), *((each.source_words, each) for each in result.by_length)]:
        print(_row(name, scores))
    print(f"\n* teacher-forced, padding not counted. The others use a beam of {result.beam}.")
    print(f"BLEU: {result.bleu_signature}\nchrF: {result.chrf_signature}")


def _row(name: str, s: Scores) -> str:
    return (
        f"{name:<12}  {s.sentences:>9,}  {s.bleu:5.1f}  {s.chrf:5.1f}"
        f"  {s.token_accuracy:15.2%}  {s.exact_match:11.1%}  {s.perplexity:11.3f}"
    )
