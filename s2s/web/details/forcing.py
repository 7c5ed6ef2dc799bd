"""The decoder fed the truth beside the decoder fed its own output, and how training sees it."""

from s2s.analysis.forcing import first_difference, guesses, loss, training_view
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


def render(visit: Visit) -> Part:
    model, free = visit.model, visit.trace
    sample = model.tables.sample
    reference = visit.view.reference.strip() or next(iter(sample.references(visit.sentence)), "")
    forced = model.score(visit.sentence, reference or free.text)
    # A second pair, of another length, gives the batch its padding.
    lengths = ((pair, len(model.tables.target.encode(pair[1])) + 1) for pair in sample.training[:200])
    second = next((pair for pair, length in lengths if 1 <= abs(length - len(forced.target_ids)) <= 3), None)
    batch = training_view([forced, model.score(*second)] if second else [forced])
    return part(
        "forcing.html",
        reference=reference,
        handover=len(free.source),
        free=list(guesses(free).itertuples()),
        forced=list(guesses(forced).itertuples()),
        slip=first_difference(free.target_ids, forced.target_ids),
        same=sum(a == b for a, b in zip(free.target_ids, forced.target_ids, strict=False)),
        showcase=sample.showcase,
        batch=[list(rows.itertuples()) for _, rows in batch.groupby("sentence")],
        total=batch.surprise.sum(),
        tokens=batch["mask"].sum(),
        loss=loss(batch),
    )
