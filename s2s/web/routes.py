"""The page's own requests. They are no public interface, and may change with any release."""

import gzip
import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Literal

from fastapi import FastAPI, Header, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from s2s.errors import InputError
from s2s.export import export
from s2s.store import zip_model
from s2s.viewer.part import plotly_script, script, script_json, style_sheet, templates
from s2s.web.guards import BusyError, Gate
from s2s.web.page import Site

_STATIC = Path(__file__).parent / "static"
_COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"  # Chromium then compiles it while it loads, off the page's thread

# A secret that the browser makes up. It is no cookie, since a Space's frame may not keep any.
Visitor = Annotated[str, Header(alias="X-Visitor", pattern=r"^([0-9a-f]{32})?$")]
type Values = dict[str, str | bool | int | float | None]


class Asked(BaseModel):
    state: Values = {}
    changes: Values = {}


def add_routes(app: FastAPI, site: Site, gate: Gate, on_first_view: Callable[[], object]) -> None:
    files = {
        "plotly.js": _COMPILE_AHEAD + plotly_script(),
        "page.js": script(_STATIC / "page.js").encode(),
        "page.css": style_sheet(_STATIC / "page.css", _STATIC / "details.css").encode(),
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    packer = ThreadPoolExecutor(1)  # on the other core, while the server starts
    packed = {name: packer.submit(gzip.compress, content, 2) for name, content in files.items()}
    packer.shutdown(wait=False)

    @app.exception_handler(InputError)
    def refuse(request: Request, error: InputError) -> Response:
        return JSONResponse({"detail": str(error)}, 503 if isinstance(error, BusyError) else 400)

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        """FastAPI's own answer would repeat the whole input."""
        return JSONResponse({"detail": f"This request is malformed: {error.errors()[0]['msg']}."}, 422)

    @app.get("/")
    def page(request: Request) -> Response:
        with gate.turn():
            first = site.respond(dict(request.query_params), {}, site.workspaces.of(""))
        on_first_view()
        html = templates.get_template("page.html").render(first=script_json(first), version=version)
        return _packed(request, html.encode(), "text/html")

    @app.post("/s2s/view")
    def view(request: Request, asked: Asked, visitor: Visitor = "") -> Response:
        with gate.turn():
            drawn = site.respond(asked.state, asked.changes, site.workspaces.of(visitor))
            return _packed(request, to_json(drawn, inf_nan_mode="null"), "application/json")

    @app.post("/s2s/export/{format}")
    def download(format: Literal["html", "json", "csv", "zip"], asked: Asked, visitor: Visitor = "") -> Response:
        with gate.turn():
            visit = site.visit(asked.state, {}, site.workspaces.of(visitor))
            if format == "zip":
                content = zip_model(visit.find(str(asked.changes.get("which"))).model.tables)
            else:
                content = export(visit.all_traces(), format)
        return Response(content, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})

    @app.post("/s2s/{kind}")
    async def upload(kind: Literal["pairs", "model"], files: list[UploadFile], visitor: Visitor = "") -> Response:
        given = [(await file.read(), (file.filename or "The file")[:80]) for file in files]

        def keep() -> None:
            with gate.turn():
                workspace = site.workspaces.of(visitor)
                (workspace.read_pairs if kind == "pairs" else workspace.read_model)(given)

        await run_in_threadpool(keep)
        return JSONResponse({})

    @app.get("/s2s/{name}")
    def file(request: Request, name: Literal["plotly.js", "page.js", "page.css"]) -> Response:
        kind = "text/css" if name.endswith("css") else "text/javascript"
        response = _packed(request, files[name], kind, lambda _: packed[name].result())
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"  # its address has a version
        return response


def _packed(
    request: Request, content: bytes, kind: str, pack: Callable[[bytes], bytes] = lambda data: gzip.compress(data, 1)
) -> Response:
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers = pack(content), headers | {"Content-Encoding": "gzip"}
    return Response(content, media_type=kind, headers=headers)
