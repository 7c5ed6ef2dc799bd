"""Traces and DataFrames in, Plotly figures out. Figures are plain dicts: `go.Figure` takes them."""
