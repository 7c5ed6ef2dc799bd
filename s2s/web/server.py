"""Starting the server: Gradio's, in its server mode, with our own page at its root."""

import gc
import os
import threading
import warnings
from collections.abc import Sequence
from pathlib import Path

import gradio as gr

from s2s.errors import InputError
from s2s.web.api import add_api
from s2s.web.guards import BodyLimit, Gate
from s2s.web.lessons import read_lessons
from s2s.web.library import public_models
from s2s.web.page import Site
from s2s.web.routes import add_routes

_QUIET_SECONDS = 1.5  # the first visitor's page is painted before the other models are built
_POLL_SECONDS = 0.01  # Gradio looks at its empty queue every millisecond, which takes 7% of a core


def serve(
    host: str | None = None, port: int | None = None, models: Sequence[Path] = (), lessons: Path | None = None
) -> None:
    """Serves until it is interrupted."""
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    warnings.filterwarnings("ignore", module="gradio", message=".*deprecated")  # no one here can act on those
    site, gate = Site(public_models(models), read_lessons(lessons)), Gate()
    site.respond({}, {}, site.workspaces.of(""))  # compiles the first model and the templates
    gc.freeze()  # so that no visitor waits while all that is loaded is searched for garbage
    preloading, once = threading.Timer(_QUIET_SECONDS, site.preload), threading.Lock()
    preloading.daemon = True

    def preload_once() -> None:
        if once.acquire(blocking=False):
            preloading.start()

    app = gr.Server(title="s2s", docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(BodyLimit)
    add_routes(app, site, gate, on_first_view=preload_once)
    add_api(app, site.public, gate)
    try:
        _, address, _ = app.launch(
            server_name=host,
            server_port=port,
            prevent_thread_lock=True,
            quiet=True,
            ssr_mode=False,
            mcp_server=False,
            run_history=False,
            enable_monitoring=False,
            max_file_size=0,  # Gradio's own upload route, whose files anyone could fetch, takes nothing
        )
    except OSError as error:
        where = f"{host or '127.0.0.1'}, port {port or os.environ.get('GRADIO_SERVER_PORT', '7860 and up')}"
        raise InputError(f"Cannot listen on {where}. If it is in use, choose another with --port.") from error
    app.get_blocks()._queue.sleep_when_free = _POLL_SECONDS
    print(f"s2s is running on {address}", flush=True)
    app.get_blocks().block_thread()
