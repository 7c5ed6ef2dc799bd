"""The shipped models, and finding a model by its name or its path."""

from os import PathLike
from pathlib import Path

from s2s.assets import asset
from s2s.errors import InputError

DEFAULT_MODEL = "en-fr"


def shipped_models() -> dict[str, Path]:
    """Their folders by name, the default model first."""
    folders = sorted(path.parent for path in asset("models").glob("*/config.json"))
    return {f.name: f for f in sorted(folders, key=lambda f: not f.name.startswith(DEFAULT_MODEL))}


def locate(model: str | PathLike[str]) -> Path:
    """A string is a shipped model's name if it can be, and otherwise a path: use `./en-fr`."""
    shipped = shipped_models()
    if isinstance(model, str) and model in shipped:
        return shipped[model]
    if not str(model) or not Path(model).exists():
        raise InputError(f"No model {str(model)!r}. Give a model folder or: {', '.join(shipped)}.")
    return Path(model)
