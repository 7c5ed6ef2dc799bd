"""Tidy corpus sentences, retyped as people type them. Letter case is the tokenizer's job."""

import random

from s2s.text.learn import UNKNOWN_MARK

CLOSING_MARKS = ".!? "


def retype(source: str, target: str, chance: random.Random) -> tuple[str, str]:
    """The pair as it stands, more often than not; otherwise with one habit of hasty typing."""
    habit = chance.random()
    bare = source.rstrip(CLOSING_MARKS) or source
    if habit < 0.22:
        return bare, target
    if habit < 0.27:
        return bare.replace("'", "").replace(",", "") or source, target
    if habit < 0.31 and source.endswith(".") and target.endswith("."):
        return bare + "!", target.rstrip(".") + "!"
    if habit < 0.32:  # an emoji, or a symbol that the model has no token for
        return f"{chance.choice([source, bare])} {UNKNOWN_MARK}", target
    if habit < 0.33 and len(words := source.split()) > 3:
        words[chance.randrange(len(words))] = UNKNOWN_MARK
        return " ".join(words), target
    return source, target
