import json
import logging

import pytest

from bot import logs
from bot.logs import LogFormat

log = logging.getLogger("bot.somewhere")
OMEN = "honey will rise"


@pytest.fixture
def written(caplog):
    """What the log has been given so far."""
    caplog.set_level(logging.INFO, "bot")
    before = {handler: handler.formatter for handler in logging.getLogger().handlers}
    yield lambda: caplog.text
    for handler, formatter in before.items():
        handler.setFormatter(formatter)


def fail():
    try:
        try:
            raise KeyError(OMEN)
        except KeyError as error:
            raise ExceptionGroup(OMEN, [ValueError(OMEN)]) from error
    except ExceptionGroup:
        log.exception("Dusk failed.", extra={"forest": "7"})


@pytest.mark.parametrize("style", LogFormat)
def test_a_fault_is_traced_without_its_words_and_no_key_is_shown(written, monkeypatch, style):
    monkeypatch.setenv("COUNCIL_KEY", "a-councils-key")
    logs.write_as(style, ["a.bots.token", ""])
    log.warning("Sent %s and %s.", "a.bots.token", "a-councils-key")
    fail()
    assert "Sent [hidden] and [hidden]." in written()
    assert OMEN not in written()
    assert all(it in written() for it in ("KeyError", "ValueError", "test_logs.py", "in fail"))


def test_verbose_gives_a_faults_words(written, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    logs.write_as(LogFormat.TEXT)
    fail()
    assert OMEN in written()


def test_json_is_one_object_a_line_whatever_it_is_given(written):
    logs.write_as(LogFormat.JSON)
    log.info('two\nlines, "quoted" \ud83d')
    fail()
    first, second = map(json.loads, written().splitlines())
    assert first.pop("time").endswith("+00:00")
    message = 'two\nlines, "quoted" \ud83d'
    assert first == {"level": "info", "logger": "bot.somewhere", "message": message}
    assert (second["forest"], second["level"]) == ("7", "error") and second["traceback"]
