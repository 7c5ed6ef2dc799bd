"""The four linked panels of one trace."""

from dataclasses import dataclass

from s2s.analysis.timeline import Moment, candidates, closest_choice, timeline
from s2s.analysis.words import Word, cosines, look_up, word_space
from s2s.config import Side
from s2s.figures.embeddings import cosine_chart, neighbors_chart, neighbors_patch
from s2s.figures.softmax import force_action, softmax_chart
from s2s.figures.theme import Chart, Spec, label, outline, rounded
from s2s.figures.trajectory import is_unprojected, trajectory_chart, units_chart
from s2s.tables import Tables
from s2s.text.words import is_word
from s2s.trace import Trace
from s2s.viewer.part import Part, part

SIDES: tuple[Side, Side] = ("source", "target")
_SIDE_OF = {"encoder": SIDES[0], "decoder": SIDES[1]}
_NEIGHBORS = 5
_GLANCE = 4
_CONTEXT_STRIPES = 24


@dataclass(frozen=True)
class Extras:
    """What a page with a server adds to the panels."""

    original: Trace | None = None  # the translation before the visitor interfered
    word: str = ""  # typed in, to see its neighbours
    side: Side = "source"
    search: str = ""  # how the tokens were chosen, if not greedily
    shows_units: bool = False  # their chart would double the download, so it is sent on demand


def panels(trace: Trace, extras: Extras | None = None, close_up: bool = True) -> Part:
    """Without `extras`, the controls that need a server are left out. In `close_up` the path fills its frame."""
    tables, moments = trace.tables, timeline(trace)
    original = extras.original if extras else None
    neighbors = _neighbor_patches(tables, moments)
    charts = {
        "softmax": softmax_chart(trace, len(trace.source) + 1, forcible=bool(extras)),
        "path": trajectory_chart(trace, original, close_up),
        "neighbors": neighbors_chart(neighbors[1], neighbors),
        **{f"cosines-{side}": _sentence_cosines(tables, moments, side) for side in SIDES},
    }
    if not extras or extras.shows_units:
        charts["units"] = units_chart(trace)
    typed, typed_side = None, SIDES[0]
    if extras and extras.word.strip():
        typed, typed_side = _look_up_on_either_side(tables, extras.word, extras.side)
        charts["typed-neighbors"] = word_neighbors(tables, typed, typed_side, _NEIGHBORS)
    top_context = trace.context[tables.config.state_slice(-1)]
    shown = part(
        "panels.html",
        charts,
        len(moments),
        trace=trace,
        tables=tables,
        moments=moments,
        live=bool(extras),
        original=original,
        close_up=close_up,
        typed=typed,
        typed_side=typed_side,
        glance=candidates(trace, _GLANCE),
        glosses=[trace.gloss(step, id) for step, id in enumerate(trace.target_ids)],
        probabilities=trace.token_probabilities.tolist(),
        entropies=trace.entropy.tolist(),
        links=trace.attention and rounded(trace.attention.weights[:, list(trace.reading_order)], 2),
        stripes=rounded(top_context[:_CONTEXT_STRIPES], 2),
        chance={side: word_space(tables, side).chance_range for side in SIDES},
        unprojected=is_unprojected(trace),
        force_action=force_action,
        search=extras and extras.search,
    )
    shown.first_step = closest_choice(trace)
    return shown


def word_neighbors(tables: Tables, word: Word, side: Side, k: int) -> Chart:
    space = word_space(tables, side)
    nearest = [] if word.vector is None else space.nearest(word.vector[None], [word.tokens], k)[0]
    return neighbors_chart(neighbors_patch(nearest, space.chance_range, tables.tokenizer(side).vocabulary.glosses))


def _look_up_on_either_side(tables: Tables, text: str, preferred: Side) -> tuple[Word, Side]:
    """The other side is used only if it has the word whole, and the preferred side has not."""
    found = [(look_up(tables, text, side), side) for side in sorted(SIDES, key=lambda s: s != preferred)]
    return next(((word, side) for word, side in found if word.is_whole), found[0])


def _neighbor_patches(tables: Tables, moments: list[Moment]) -> dict[int, Spec]:
    patches = {}
    for side in SIDES:
        space, glosses = word_space(tables, side), tables.tokenizer(side).vocabulary.glosses
        own = [moment for moment in moments if _SIDE_OF[moment.half] == side]
        vectors = tables.vectors(side, [moment.token.id for moment in own])
        found = space.nearest(vectors, [[moment.token] for moment in own], _NEIGHBORS)
        for moment, nearest in zip(own, found, strict=True):
            shown = [] if moment.token.unknown else nearest
            patches[moment.number] = neighbors_patch(shown, space.chance_range, glosses)
    return patches


def _sentence_cosines(tables: Tables, moments: list[Moment], side: Side) -> Chart:
    """Each distinct word once, in typed order; punctuation only if there is nothing else."""
    own = sorted((m for m in moments if _SIDE_OF[m.half] == side), key=lambda moment: moment.index)
    words = [m for m in own if is_word(m.token.text) and not (m.token.unknown or m.token.special)] or own
    first: dict[int, Moment] = {}
    for moment in words:
        first.setdefault(moment.token.id, moment)
    ids = list(first)
    chart = cosine_chart(
        f"Cosines between the {side} words",
        [label(moment.token) for moment in first.values()],
        cosines(tables.vectors(side, ids)),
        word_space(tables, side).chance_range,
        meta={"rows": [f"step={moment.number}" for moment in first.values()]},
    )
    for moment in words:
        row = ids.index(moment.token.id)
        shapes = [*chart.figure["layout"]["shapes"], outline(0, len(ids) - 1, row, row)]
        chart.steps[moment.number] = {"layout": {"shapes": shapes}}
    return chart
