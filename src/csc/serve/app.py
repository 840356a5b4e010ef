"""Puts the APIs and the page together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from csc.inference.scheduler import Scheduler
from csc.serve import api, documents, languagetool
from csc.serve.access import EXTENSIONS, Access
from csc.serve.gate import Gate, Limits

_PAGE = Path(__file__).parent / "page"
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


def create_app(scheduler: Scheduler, access: Access, limits: Limits) -> FastAPI:
    # FastAPI's documentation pages would load scripts from another host.
    app = FastAPI(
        title="csc",
        version=version("csc"),
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.scheduler = scheduler
    for module in (api, languagetool, documents):
        app.include_router(module.router)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_PAGE_HEADERS)

    app.mount("/page", StaticFiles(directory=_PAGE))
    app.add_middleware(Gate, access=access, limits=limits)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=access.origins,
        allow_origin_regex=EXTENSIONS,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["Retry-After"],
    )
    return app
