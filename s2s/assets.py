"""Finds the shipped models, recipes and data, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def asset(*parts: str) -> Path:
    in_wheel = _PACKAGE / "_assets"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)
