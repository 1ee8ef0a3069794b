"""Stands in for llama-server: loads, checks the key, and picks each menu's last option.

A model file that starts with "broken" does not load, and one with "endless" never finishes.
Each start is noted in the file that FAKE_STARTS names.
"""

import argparse
import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    polls = 0

    def do_GET(self):
        Handler.polls += 1
        self.reply(503 if Handler.polls == 1 or model.startswith(b"endless") else 200, {})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {key}":
            self.reply(401, {"error": "Invalid API Key"})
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
    parser = argparse.ArgumentParser()
    for flag in ("--model", "--host", "--port", "--api-key-file"):
        parser.add_argument(flag, required=True)
    options, _ = parser.parse_known_args()
    key, model = Path(options.api_key_file).read_text(), Path(options.model).read_bytes()
    start = {"pid": os.getpid(), "nice": os.nice(0), "key": key, "argv": sys.argv}
    start["settings"] = {
        k: v for k, v in os.environ.items() if k.startswith(("LLAMA_", "DISCORD_"))
    }
    with Path(os.environ["FAKE_STARTS"]).open("a") as starts:
        starts.write(json.dumps(start | vars(options)) + "\n")
    if model.startswith(b"broken"):
        sys.exit("failed to load model")
    HTTPServer((options.host, int(options.port)), Handler).serve_forever()
