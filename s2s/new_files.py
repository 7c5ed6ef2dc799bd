"""Writing a result so that nothing is overwritten, and no half-written file is left."""

from pathlib import Path

from s2s.errors import InputError


def check_new_file(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} already exists, and is never overwritten. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)


def write_new_file(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
