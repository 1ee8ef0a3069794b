"""A decision on the game's own server, beside others with the same weights and threads.

    python -m benchmarks.runtimes [--council cpu] [--cases 10] [--llama-server PROGRAM]

One baseline is Ollama as a host would set it up: the game's copy of the program, with the file
and its chat template imported, and nothing else set. Every side gets the same held-out hearings
and days, one at a time and in turn, after one call to warm up.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import rich
from rich.table import Table

from deploy.local import ConsoleProgress, llama, ollama
from deploy.local.cache import locate
from deploy.local.chat_template import for_ollama
from deploy.local.prepare import prepare_ollama, prepare_weights
from deploy.local.server import HOST, Server, free_port, threads
from deploy.supervisor import supervise
from engine.core.question import INSTINCT, Question
from engine.core.record import Decision
from engine.council import Council, CouncilFile, load_council
from engine.studies.score.hearings import attempts
from engine.studies.score.situations import draw
from engine.wood.rumours import hearing


@asynccontextmanager
async def stock_ollama(program: Path, weights: Path) -> AsyncIterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"HOME": home, "OLLAMA_HOST": f"{HOST}:{port}", "OLLAMA_NO_CLOUD": "1"}
        env |= {"OLLAMA_MODELS": f"{home}/models"}
        recipe = Path(home, "Modelfile")
        lines = [f"FROM {weights}", f"PARAMETER num_thread {threads()}"]
        if template := for_ollama(weights):  # without it, Ollama drops Granite's system prompt
            lines.append(f'TEMPLATE """{template}"""')
        await asyncio.to_thread(recipe.write_text, "\n".join(lines))
        async with supervise([str(program), "serve"], env) as process:
            await process.becomes_healthy(HOST, port, 60, "/")
            async with supervise([str(program), "create", "it", "-f", str(recipe)], env) as making:
                if await making.wait():
                    raise SystemExit(f"Ollama would not take {weights}: {making.last_words}")
            yield Server(port, process, needs={"model": "it", "grammar": False})


def papers(ears: list[str], cases: int) -> dict[str, list[Question]]:
    pitches = attempts("pitches", cases, 0, ears)
    days = draw({"day": 1}, cases, 0, held_out=True, a_game=cases, only=ears)
    return {
        "hearing": [hearing.question(it.councillor, it.line) for it in pitches],
        "day": [replace(it.question, silent=True) for it in days],
    }


async def in_turn(councils: list[Council], asked: Question, first: int) -> list[Decision]:
    """Each side goes first as often as the others."""
    order = [(first + it) % len(councils) for it in range(len(councils))]
    made = {it: await councils[it].decide(asked) for it in order}
    return [made[it] for it in sorted(made)]


def summary(decisions: tuple[Decision, ...]) -> str:
    missed = sum(it.answer.mind == INSTINCT for it in decisions)
    seconds = statistics.median(it.latency_ms for it in decisions) / 1000
    return f"{seconds:.2f} s" + f", {missed} missed" * bool(missed)


async def main(council: str, cases: int, llama_server: Path | None) -> None:
    file, progress = load_council(council), ConsoleProgress()
    program = await prepare_ollama(progress)
    sides = {"The game": partial(ollama.serve, program), "Ollama": partial(stock_ollama, program)}
    if llama_server:
        sides["llama-server"] = partial(llama.serve, llama_server)
    table = Table("Median", *sides, box=None)
    for name, entry in file.seated.items():
        ears = [who for who in hearing.SOFT_SPOTS if file.seat(who) == name]
        if not (entry.serve and ears):
            continue
        weights = locate(entry.model, entry.revision, entry.adapter)
        await prepare_weights(name, weights, progress)
        alone = CouncilFile(models={name: entry}, seats={"default": name})
        async with AsyncExitStack() as stack:
            councils = [await stack.enter_async_context(Council(alone)) for _ in sides]
            for it, serving in zip(councils, sides.values(), strict=True):
                server = await stack.enter_async_context(serving(weights.file))
                it.attach(name, server.base_url, server.key, 1, **server.needs)
            for paper, questions in papers(ears, cases + 1).items():
                rows = [await in_turn(councils, it, first) for first, it in enumerate(questions)]
                table.add_row(f"{name}: {paper}", *map(summary, zip(*rows[1:], strict=True)))
    progress.close()
    rich.print(table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--council", default="cpu")
    parser.add_argument("--cases", type=int, default=10, choices=range(3, 201), metavar="N")
    parser.add_argument("--llama-server", type=Path, metavar="PROGRAM")
    asyncio.run(main(**vars(parser.parse_args())))
