"""A run's whole state in one file, replaced at a stroke, so that a killed run can go on."""

import os
from pathlib import Path

import numpy as np
from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from s2s.card import CurvePoint
from s2s.config import Settings
from s2s.errors import InputError
from s2s.training.recipe import Recipe


class Position(Settings):
    """How far a run has come."""

    step: int = 0
    seconds: float = 0
    curve: tuple[CurvePoint, ...] = ()


class Run(Settings):
    recipe: Recipe
    pairs_digest: str
    position: Position = Position()


def checkpoint_path(out: Path) -> Path:
    return out.with_name(out.name + ".checkpoint")


def write_checkpoint(path: Path, run: Run, variables: list[np.ndarray]) -> None:
    tensors = {str(number): np.asarray(value) for number, value in enumerate(variables)}
    unfinished = path.with_name(path.name + ".part")
    try:
        with unfinished.open("wb") as file:
            file.write(save(tensors, {"run": run.model_dump_json()}))
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_checkpoint(path: Path) -> tuple[Run, list[np.ndarray]]:
    if not path.is_file():
        raise InputError(f"There is nothing to resume: {path} does not exist.")
    try:
        with safe_open(path, "numpy") as file:
            run = Run.model_validate_json((file.metadata() or {}).get("run", ""))
            return run, [file.get_tensor(str(number)) for number in range(len(file.keys()))]
    except (SafetensorError, ValidationError) as error:
        raise InputError(f"{path} is damaged or is no checkpoint. Delete it to start anew.") from error
