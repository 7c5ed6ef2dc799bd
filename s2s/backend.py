"""Starting TensorFlow without its start-up chatter, and with the kernels that suit the job."""

import importlib
import os
import sys
from pathlib import Path

_ONEDNN = "TF_ENABLE_ONEDNN_OPTS"


def keep_memory_flat() -> None:
    """Call before TensorFlow starts. Its oneDNN kernels keep buffers for every batch shape that they meet."""
    os.environ.setdefault(_ONEDNN, "0")


def limit_threads() -> None:
    """Call before NumPy and TensorFlow start. Their helper threads spin when idle, on cores that others need."""
    for pool in ("OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS"):
        os.environ.setdefault(pool, "1")
    # Every graph runs in this pool, and not in its caller's thread. With one, two requests would take turns.
    os.environ.setdefault("TF_NUM_INTEROP_THREADS", "2")


def has_fast_bfloat16() -> bool:
    """Half precision is faster only where the processor has instructions for it, and oneDNN uses them."""
    details = Path("/proc/cpuinfo")
    return os.environ.get(_ONEDNN) != "0" and details.exists() and "avx512_bf16" in details.read_text()


def import_tensorflow() -> None:
    os.environ["KERAS_BACKEND"] = "tensorflow"
    if "tensorflow" in sys.modules:
        return
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # A pool for tensors. Without it every large one is new memory, which the system must first clear.
    os.environ.setdefault("TF_CPU_ALLOCATOR_USE_BFC", "true")
    # Its first lines are written from C++ before any log level applies, so mute the descriptor.
    standard_error = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        importlib.import_module("tensorflow")
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)
