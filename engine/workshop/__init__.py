"""The creatures' tools, served and called over the Model Context Protocol."""

from engine.workshop.server import serve_http, serve_stdio
from engine.workshop.workshop import Toolbelt, Workshop

__all__ = ["Toolbelt", "Workshop", "serve_http", "serve_stdio"]
