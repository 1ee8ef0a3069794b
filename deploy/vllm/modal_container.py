"""What runs inside a Modal container, where only vLLM and the standard library are installed."""

import json
import os
import socket
import subprocess
import time

COMMAND_VARIABLE = "COUNCIL_COMMAND"
PORT = 8000


def serve() -> None:
    """Start vLLM and return once it listens. If it dies first, fail now: the GPU is billed."""
    process = subprocess.Popen(json.loads(os.environ[COMMAND_VARIABLE]))
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", PORT)) == 0:
                return
        time.sleep(0.2)
    raise RuntimeError(f"vLLM stopped with code {process.returncode} before it was ready.")
