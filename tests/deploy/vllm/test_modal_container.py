import json
import subprocess
import sys

import pytest

from deploy.vllm import modal_container
from tests.deploy.vllm.machine import free_ports


def test_a_container_whose_server_dies_fails_at_once(monkeypatch):
    monkeypatch.setattr(modal_container, "PORT", free_ports(1)[0])
    command = [sys.executable, "-c", "raise SystemExit(3)"]
    monkeypatch.setenv(modal_container.COMMAND_VARIABLE, json.dumps(command))
    with pytest.raises(RuntimeError, match="code 3"):
        modal_container.serve()


def test_a_container_is_ready_once_its_server_listens(monkeypatch):
    [port] = free_ports(1)
    monkeypatch.setattr(modal_container, "PORT", port)
    listen = f"import socket; socket.create_server(('127.0.0.1', {port})).accept()"
    monkeypatch.setenv(modal_container.COMMAND_VARIABLE, json.dumps([sys.executable, "-c", listen]))
    assert modal_container.serve() is None


def test_the_containers_module_needs_only_the_standard_library():
    root = modal_container.__file__.removesuffix("deploy/vllm/modal_container.py")
    subprocess.run(
        [sys.executable, "-S", "-c", f"import {modal_container.__name__}"], cwd=root, check=True
    )
