"""The metrics. They are totals over all forests, and name no server, player or move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from engine.council import ModelHealth, ModelState
from engine.runtime import Vitals

_WAITS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1)


@dataclass(frozen=True, slots=True)
class Readings:
    """What is read afresh for each scrape."""

    vitals: Vitals
    shards: Mapping[int, bool]  # whether each is connected
    models: Sequence[ModelHealth]
    charts_left_out: int

    def collect(self) -> Iterator[Metric]:
        vitals, census = self.vitals, self.vitals.census
        forests = {"playing": census.playing, "between": census.between} | {
            f"paused_{why}": count for why, count in census.paused.items()
        }
        letters = {"waiting": census.letters_waiting, "set_aside": census.letters_set_aside}
        shards = {str(shard): up for shard, up in self.shards.items()}
        yield _gauges("forests", "Forests, by what they are doing.", "state", forests)
        yield _gauges("letters", "Posts and DMs in the outbox.", "state", letters)
        yield _gauges("gateway_up", "Whether a shard is connected.", "shard", shards)
        for name, about, value in (
            ("forests_in_memory", "Forests that are loaded.", vitals.in_memory),
            ("dusk_overdue_seconds", "How late the latest dusk is.", vitals.overdue),
            ("unsaved_seconds", "Since the database last took a write.", vitals.unsaved),
            ("database_bytes", "The size of the database.", census.size),
        ):
            yield GaugeMetricFamily(f"wood_{name}", about, value)
        about = "Charts dropped under pressure."
        yield CounterMetricFamily("wood_charts_left_out", about, self.charts_left_out)
        yield from self._of_models()

    def _of_models(self) -> Iterator[Metric]:
        ready = {it.name: it.state is ModelState.READY for it in self.models}
        seconds = {it.name: it.median_ms / 1000 for it in self.models}
        yield _gauges("model_ready", "Whether a model is answering.", "model", ready)
        yield _gauges("model_median_seconds", "Of a model's recent replies.", "model", seconds)
        calls = CounterMetricFamily(
            "wood_model_calls", "Questions put to a model.", labels=["model", "answered_by"]
        )
        for it in self.models:
            fallbacks = round(it.calls * it.fallback_share)
            calls.add_metric([it.name, "model"], it.calls - fallbacks)
            calls.add_metric([it.name, "instinct"], fallbacks)
        yield calls


def _gauges(name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"wood_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


class Meters:
    """What is counted as it happens."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.answers = Histogram(
            "wood_answer_seconds",
            "The bot's own time on a command or click, until it sends the answer or defers.",
            buckets=_WAITS,
            registry=registry,
        )
        self.faults = Counter(
            "wood_interaction_faults", "Commands and clicks that met a fault.", registry=registry
        )
        self.requests = Counter(
            "wood_discord_requests", "Requests to Discord.", ["status"], registry=registry
        )

    def exposition(self, readings: Readings) -> bytes:
        return generate_latest(self._registry) + generate_latest(readings)
