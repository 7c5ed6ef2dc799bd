"""Reading and writing the model folder, and its one-file form, a zip. See docs/model-folder.md.

A folder is data only, and may come from a stranger: sizes are checked before anything is unpacked.
"""

import gzip
import hashlib
import io
import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationError
from safetensors import SafetensorError
from safetensors.numpy import load, save

from s2s import limits
from s2s.card import Card
from s2s.config import FORMAT_VERSION, ModelConfig, Settings
from s2s.errors import InputError, explain
from s2s.shapes import weight_shapes
from s2s.tables import Projection, Sample, Tables
from s2s.text.tokenizer import Tokenizer, Vocabulary

_SHARD_BYTES = 9_000_000
_SAMPLE_BYTES = 20_000_000


class Manifest(Settings):
    """`config.json`. The checksums catch a file that was cut short or belongs to another model."""

    format_version: int
    model: ModelConfig
    sha256: dict[Annotated[str, Field(pattern=r"^[\w-][\w.-]*$")], str]


def check_free(path: Path) -> None:
    """A model is only ever written where nothing can be lost: to a new or empty folder."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} already exists, and is never overwritten. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_model(tables: Tables, folder: Path) -> None:
    """The folder appears whole or not at all."""
    check_free(folder)
    scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}.", dir=folder.parent))
    try:
        (scratch / "model").mkdir()
        for name, content in _files(tables).items():
            with (scratch / "model" / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if folder.exists():
            folder.rmdir()
        (scratch / "model").rename(folder)
    finally:
        shutil.rmtree(scratch)


def zip_model(tables: Tables) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in _files(tables).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read_model(path: Path) -> Tables:
    """A model folder, or a zip of one."""
    if path.is_file():
        with path.open("rb") as file:
            return unzip_model(file, path.stem, limits.MODEL_BYTES)
    return _parse(path.resolve().name, lambda name: (path / name).read_bytes())


def read_card(folder: Path) -> tuple[ModelConfig, Card]:
    """Enough to list a model, without its weights."""
    config = Manifest.model_validate_json((folder / "config.json").read_bytes()).model
    return config, Card.model_validate_json((folder / "card.json").read_bytes())


def unzip_model(file: io.BufferedIOBase, name: str, most_bytes: int) -> Tables:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
                raise InputError(f"{name} unpacks to more than {most_bytes // 10**6} MB, the limit.")
            # People zip the folder itself as often as its files.
            configs = [n for n in archive.namelist() if n.split("/")[-1] == "config.json"]
            inside = min(configs, key=len, default="").removesuffix("config.json")
            return _parse(name, lambda member: archive.read(inside + member))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{name} is not an s2s model folder, or a zip of one ({error}).") from error


def _files(tables: Tables) -> dict[str, bytes]:
    files = {
        "source.json": tables.source.vocabulary.model_dump_json().encode(),
        "target.json": tables.target.vocabulary.model_dump_json().encode(),
        "card.json": tables.card.model_dump_json(indent=1).encode(),
        "sample.json.gz": gzip.compress(tables.sample.model_dump_json().encode(), mtime=0),
        "projection.safetensors": save({k: v.copy() for k, v in vars(tables.projection).items()}),
    }
    for number, shard in enumerate(_shards(tables.weights), 1):
        files[f"weights-{number}.safetensors"] = save(shard)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = Manifest(format_version=FORMAT_VERSION, model=tables.config, sha256=checksums)
    return {"config.json": manifest.model_dump_json(indent=1).encode(), **files}


def _shards(weights: Mapping[str, np.ndarray]) -> Iterator[dict[str, np.ndarray]]:
    shard: dict[str, np.ndarray] = {}
    for name, weight in weights.items():
        half = weight.astype("float16")
        stored = half if np.array_equal(half, weight) else weight.copy()  # only if nothing is lost
        if shard and stored.nbytes + sum(w.nbytes for w in shard.values()) > _SHARD_BYTES:
            yield shard
            shard = {}
        shard[name] = stored
    yield shard


def _parse(name: str, read: Callable[[str], bytes]) -> Tables:
    current = "config.json"

    def checked(file: str) -> bytes:
        nonlocal current
        current = file
        content = read(file)
        if hashlib.sha256(content).hexdigest() != manifest.sha256.get(file):
            raise ValueError("it was cut short, changed, or belongs to another model")
        return content

    try:
        manifest = _manifest(read(current))
        config = manifest.model
        source = Tokenizer(config.source, Vocabulary.model_validate_json(checked("source.json")))
        target = Tokenizer(config.target, Vocabulary.model_validate_json(checked("target.json")))
        if target.special.start is None or target.special.end is None:
            raise ValueError("it has no start token or no end token")
        if config.padding != "masked" and (config.padding.token or 0) >= len(source):
            raise ValueError("its padding token lies outside the source vocabulary")
        card = Card.model_validate_json(checked("card.json"))
        with gzip.open(io.BytesIO(checked("sample.json.gz"))) as packed:
            sample = Sample.model_validate_json(packed.read(_SAMPLE_BYTES))
        plane = {"centre": config.units[-1:], "axes": (2, config.units[-1]), "variance_kept": (2,), "extent": (2, 2)}
        projection = Projection(**_as_shaped(load(checked("projection.safetensors")), plane))
        stored: dict[str, np.ndarray] = {}
        for shard in filter(lambda file: file.startswith("weights-"), manifest.sha256):
            stored |= load(checked(shard))
        current = "the weights"
        weights = _as_shaped(stored, weight_shapes(config, len(source), len(target)))
    except (FileNotFoundError, KeyError) as error:
        raise InputError(f"{name} is not a whole s2s model: {current} is missing.") from error
    except (ValueError, SafetensorError, OSError, EOFError, zlib.error, RecursionError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise InputError(f"The model {name} cannot be opened. In {current}: {cause}") from error
    return Tables(name, config, source, target, weights, projection, card, sample)


def _manifest(content: bytes) -> Manifest:
    match json.loads(content):
        case {"format_version": int(version)} if not 1 <= version <= FORMAT_VERSION:
            raise ValueError(f"its format is {version}, and this s2s reads 1 to {FORMAT_VERSION}. Upgrade s2s.")
        case fields:
            return Manifest.model_validate(fields)


def _as_shaped(arrays: Mapping[str, np.ndarray], shapes: Mapping[str, tuple[int, ...]]) -> dict[str, np.ndarray]:
    for name in sorted(arrays.keys() | shapes.keys()):
        found = arrays[name].shape if name in arrays else None
        if found != shapes.get(name):
            raise ValueError(f"{name} has the shape {found}, and the config needs {shapes.get(name)}")
    floats = {name: arrays[name].astype("float32") for name in shapes}
    if not all(np.isfinite(array).all() for array in floats.values()):
        raise ValueError("some values are not numbers")
    return floats
