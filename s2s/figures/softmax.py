"""One step's softmax: its top candidates as bars, and all the rest as one more."""

import numpy as np

from s2s.analysis.timeline import candidates
from s2s.figures.numbers import decimal, percent
from s2s.figures.ranking import NAME_SIZE, ranking_figure, ranking_patch
from s2s.figures.theme import COLOR, Chart, Spec, label, plain, room_for
from s2s.trace import Trace

_SHOWN = 5


def softmax_chart(trace: Trace, first_number: int, forcible: bool = False) -> Chart:
    """`first_number` is the number of the first decoder step. Other steps show the nearest one."""
    shown = candidates(trace, _SHOWN)
    names = [[label(each.token) for each in step] + ["all others"] for step in shown]

    def patch(step: int) -> Spec:
        top = shown[step]
        values = [each.probability for each in top]
        values.append(float(np.delete(trace.probabilities[step], [each.token.id for each in top]).sum()))
        notes = [plain(percent(value)) for value in values]
        for place, each in enumerate(top):
            notes[place] += " ✓" * each.written
            if each.gloss:
                notes[place] += f"  <i>≈ {plain(each.gloss)}</i>"
        inks = [COLOR["paper" if each.written else "ink"] for each in top] + [COLOR["ink"]]
        ranking = ranking_patch(
            "probability", names[step], values, notes, lambda value: plain(decimal(value, 4)), inks=inks
        )
        bars = ranking["data"][0]
        bars["marker"] = {
            "color": [COLOR["decoder" if each.written else "decoder-soft"] for each in top] + [COLOR["line"]]
        }
        if forcible:
            bars["customdata"] = [force_action(trace, step, each.token.id) for each in top] + [""]
        return ranking

    patches = {first_number + step: patch(step) for step in range(len(shown))}
    room = room_for([name for step in names for name in step], NAME_SIZE)
    return Chart("The likeliest next tokens", ranking_figure(patches[first_number], room, hovermode="y"), patches)


def force_action(trace: Trace, step: int, id: int) -> str:
    """The click that makes the decoder write this token at this step, and go on from there."""
    ids = ".".join(map(str, [*trace.target_ids[:step], id]))
    return f"forced={ids}&step={len(trace.source) + step + 1}"
