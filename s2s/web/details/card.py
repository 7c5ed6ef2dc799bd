"""What a model is, what it learned from, and how well it does."""

from s2s.figures.lines import curve_chart
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


def render(visit: Visit) -> Part:
    tables = visit.entry.model.tables
    charts = {"card-loss": curve_chart("loss", tables.card.curve)} if tables.card.curve else {}
    return part("card.html", charts, tables=tables, card=tables.card, config=tables.config)
