"""What a model is: how each side treats text, and the shape of the network between them."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from s2s import limits

FORMAT_VERSION = 3

Side = Literal["source", "target"]
Width = Annotated[int, Field(ge=1, le=limits.UNITS)]


class Settings(BaseModel):
    """Frozen and strict about names, so that a misspelt setting is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class SideConfig(Settings):
    """How text becomes tokens, and tokens become vectors, on one side."""

    language: str = ""
    tokens: Literal["char", "word", "subword"] = "subword"
    # "tidy" composes accents and evens out spaces, apostrophes and quotation marks.
    normalization: Literal["tidy", "none"] = "tidy"
    # "sentence" treats a sentence's first capital as spelling, so `Le` and `le` are one token.
    casing: Literal["keep", "lower", "sentence"] = "keep"
    # Spaces around punctuation: kept, ignored, set as in French, or the only token boundary.
    spacing: Literal["keep", "ignore", "french", "pretokenized"] = "keep"
    embedding: Width | Literal["one-hot"] = 64


class FixedPadding(Settings):
    """Unmasked padding after the source, for a model that was trained to read it."""

    length: int = Field(ge=1, le=limits.SENTENCE_TOKENS)
    token: NonNegativeInt | None = None  # its id; None for vectors of zeros


class ModelConfig(Settings):
    """Everything but the vocabularies and the weights."""

    source: SideConfig = SideConfig(casing="lower", spacing="ignore")
    target: SideConfig = SideConfig()
    cell: Literal["rnn", "gru", "lstm"] = "gru"
    units: tuple[Width, ...] = Field(default=(128,), min_length=1, max_length=limits.LAYERS)
    reset_after: bool = True
    reverse_source: bool = False
    # Units of a layer that skims the source backwards before the encoder reads it.
    lookahead: Width | None = None
    attention: bool = False
    # Units of a dense layer between the decoder and its output layer.
    output_hidden: Width | None = None
    tie_output: bool = False
    split_sentences: bool = False
    padding: Literal["masked"] | FixedPadding = "masked"
    # Decoding may always run for this many tokens, however short the source.
    longest_target: int = Field(default=20, ge=1, le=2 * limits.SENTENCE_TOKENS)

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.tie_output and self.target.embedding == "one-hot":
            raise ValueError("tie_output needs a target embedding, not one-hot input")
        if self.padding != "masked" and self.padding.token is None and self.source.embedding != "one-hot":
            raise ValueError("padding with vectors of zeros needs one-hot input")
        return self

    @property
    def state_sizes(self) -> list[int]:
        """The parts of a context vector, in order: h, then c for an LSTM, layer by layer."""
        return [units for units in self.units for _ in range(2 if self.cell == "lstm" else 1)]

    def state_slice(self, layer: int, part: Literal["h", "c"] = "h") -> slice:
        """Where one layer's h or c lies in a context vector."""
        layer %= len(self.units)
        start = sum(self.units[:layer]) * (2 if self.cell == "lstm" else 1)
        start += self.units[layer] if part == "c" else 0
        return slice(start, start + self.units[layer])

    def length_limit(self, source_tokens: int) -> int:
        """The most tokens that the decoder may write for a source of this length."""
        return max(self.longest_target, 2 * source_tokens + 10)


class SpecialTokens(Settings):
    """Ids of the tokens that are not text. No typed text ever maps to one but `unknown`."""

    padding: int | None = None
    unknown: int | None = None
    start: int | None = None
    end: int | None = None
