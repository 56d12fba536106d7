"""Serves the browser client, whose files are in `stoneage/web`."""

from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

WEB = Path(__file__).parents[2] / "web"


def add_pages(app: FastAPI, path_prefix: str) -> None:
    def page(_: Request) -> Response:
        text = (WEB / "index.html").read_text(encoding="utf-8")
        return HTMLResponse(text.replace("{{base}}", f"{path_prefix}/"))

    for path in ("/", "/games/{id}", "/games/{id}/", "/rules"):
        app.add_route(path, page, include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=WEB), compresslevel=6))
