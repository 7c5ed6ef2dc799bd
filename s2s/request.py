"""What to decode, and how. A request determines its trace, so a server need remember nothing."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from s2s import limits
from s2s.config import Settings

Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]
TokenIds = Annotated[tuple[NonNegativeInt, ...], Field(max_length=4 * limits.SENTENCE_TOKENS)]

SHOWCASE_BEAM = 3  # narrow enough to draw


class Search(Settings):
    """How the next token is picked: the likeliest, by a beam, or at random with a temperature."""

    beam: int = Field(default=1, ge=1, le=limits.BEAM_WIDTH)
    # A beam ranks what it finds by log probability / length ** length_penalty.
    length_penalty: float = Field(default=1.0, ge=0, le=2)
    temperature: float | None = Field(default=None, ge=0.01, le=100)
    top_k: int = Field(default=0, ge=0, le=limits.VOCABULARY)  # 0: sample from all tokens
    seed: int = Field(default=0, ge=0, lt=2**31)


class ContextEdit(Settings):
    """What to do to the context vector before the decoder gets it."""

    kind: Literal["zero", "noise", "blend"]
    # The noise's size, in spreads of the vector's own numbers; or the other sentence's share.
    amount: float = Field(default=1.0, ge=0, le=10)
    other: Text = ""
    seed: int = Field(default=0, ge=0, lt=2**31)


class Request(Settings):
    text: Text  # one sequence
    search: Search = Search()
    forced: TokenIds = ()  # the translation must start with these
    context: ContextEdit | None = None
