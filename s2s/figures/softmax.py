"""One step's softmax: its top candidates as bars, and all the rest as one more."""

from s2s.analysis.timeline import candidates
from s2s.figures.theme import COLOR, Chart, Spec, axis, figure, label, label_axis, margin, percent, plain, room_for
from s2s.trace import Trace

_SHOWN = 5


def softmax_chart(trace: Trace, first_number: int, forcible: bool = False) -> Chart:
    """`first_number` is the number of the first decoder step. Other steps show the nearest one."""
    shown = [candidates(trace, step, _SHOWN) for step in range(len(trace.target_ids))]
    glosses = trace.tables.target.vocabulary.glosses
    names = [[label(each.token) for each in step] + ["all others"] for step in shown]

    def patch(step: int) -> Spec:
        top = shown[step]
        values = [each.probability for each in top]
        values.append(max(0.0, 1 - sum(values)))
        notes = [plain(percent(value)) for value in values]
        for place, each in enumerate(top):
            notes[place] += " ✓" * each.written
            if gloss := glosses.get(each.token.id):
                notes[place] += f"  <i>≈ {plain(gloss)}</i>"
        bars = {
            "x": [float(f"{value:.4g}") for value in values],
            "y": list(range(len(values))),
            "text": notes,
            "textposition": ["inside" if value > 0.6 else "outside" for value in values],
            "hovertext": [f"{name}: {value:.4g}" for name, value in zip(names[step], values, strict=True)],
            "marker": {
                "color": [COLOR["decoder" if each.written else "decoder-soft"] for each in top] + [COLOR["line"]],
                "cornerradius": 3,
            },
            "insidetextfont": {"color": [COLOR["paper" if each.written else "ink"] for each in top] + [COLOR["ink"]]},
        }
        if forcible:
            bars["customdata"] = [force_action(trace, step, each.token.id) for each in top] + [""]
        return {"data": [bars], "layout": {"yaxis": label_axis(names[step], True, 13, ticklabelstandoff=6)}}

    patches = {first_number + step: patch(step) for step in range(len(shown))}
    first = patches[first_number]
    bars = {"type": "bar", "orientation": "h", "hoverinfo": "text", "cliponaxis": False, "constraintext": "none"}
    base = figure(
        [bars | {"outsidetextfont": {"color": COLOR["muted"]}} | first["data"][0]],
        xaxis=axis("probability", range=[0, 1], visible=False),
        yaxis=first["layout"]["yaxis"],
        margin=margin(room_for([name for step in names for name in step], 13), 4, 0, 0),
        bargap=0.22,
        hovermode="y",
    )
    return Chart("The likeliest next tokens", base, patches)


def force_action(trace: Trace, step: int, id: int) -> str:
    """The click that makes the decoder write this token at this step, and go on from there."""
    ids = ".".join(map(str, [*trace.target_ids[:step], id]))
    return f"forced={ids}&step={len(trace.source) + step + 1}"
