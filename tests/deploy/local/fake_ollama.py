"""Stands in for Ollama's `serve`, `create` and `run`, and picks each menu's last option."""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(404 if self.path == "/health" else 200, {})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (store / request["model"].replace("/", "-")).exists():
            self.reply(404, {"error": "model not found"})
            return
        fields = request["response_format"]["json_schema"]["schema"]["properties"]
        answer = {name: field.get("enum", ["Hoo."])[-1] for name, field in fields.items()}
        self.reply(200, {"choices": [{"message": {"content": json.dumps(answer)}}]})

    def reply(self, status, document):
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    store = Path(os.environ["OLLAMA_MODELS"])
    match sys.argv[1:]:
        case ["serve"]:
            settings = {k: v for k, v in os.environ.items() if k.startswith("OLLAMA_")}
            with Path(os.environ["FAKE_STARTS"]).open("a") as starts:
                starts.write(json.dumps({"pid": os.getpid(), "settings": settings}) + "\n")
            host, port = settings["OLLAMA_HOST"].split(":")
            HTTPServer((host, int(port)), Handler).serve_forever()
        case ["create", name, "-f", _]:
            (store / name).touch()
        case ["run", _, ""]:
            if next((store / "blobs").iterdir()).read_bytes().startswith(b"broken"):
                sys.exit("failed to load model")
