"""The views under the four panels. One is open at a time, and each follows the selected step."""

from collections.abc import Callable

from s2s.viewer.part import Part
from s2s.web.details import attention, card, cell, context, failures, forcing, score, search, tensors
from s2s.web.visit import Visit

DETAILS: dict[str, tuple[str, Callable[[Visit], Part]]] = {
    "cell": ("Cell", cell.render),
    "attention": ("Attention", attention.render),
    "search": ("Search", search.render),
    "forcing": ("Teacher forcing", forcing.render),
    "score": ("Score and rank", score.render),
    "context": ("Context vector", context.render),
    "tensors": ("Tensors", tensors.render),
    "failures": ("Where it fails", failures.render),
    "card": ("Model card", card.render),
}
