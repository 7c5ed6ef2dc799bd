"""Numbers worked out from a trace or a model's tables. NumPy and pandas only."""
