"""Splitting typed text into sentences, since a model is trained on one at a time."""

import regex

_ABBREVIATION = r"\b(?i:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|\p{L}\.\p{L})\.|(?:^|\p{Lu}\p{Ll}+ )(?!I)\p{Lu}\."
_BOUNDARY = regex.compile(
    rf"(?<=[.!?])(?<!{_ABBREVIATION}|\.\.)\s+(?=[\"“«(¿¡]?[\p{{L}}\p{{N}}])"
    # After a quotation or an ellipsis, only a capital starts a sentence: "Stop!" she said.
    r"|(?<=[.!?][\"”»)]|\.\.\.|…)\s+(?=[\"“«(]?\p{Lu}\p{Ll})"
    r"|(?<=\p{Ll}{2}[.!?])(?=\p{Lu}\p{Ll})"  # a forgotten space
    r"|\s*\n\s*"
)


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _BOUNDARY.split(text.strip()) if sentence]
