"""Accuracy and worst-case time of read_reply, beside plain json-repair.

python -m benchmarks.replies
"""

import time
from collections import Counter

import json_repair

from engine.council import read_reply
from tests.engine.council.replies import LABELLED, VARIATIONS, Move, hostile

SIZES = (1_000, 20_000, 100_000)
BASELINE_SIZE = 20_000  # past this, json-repair takes many seconds


def ours(text, finish_reason):
    return read_reply(text, Move, finish_reason).value


def plain(text, finish_reason):
    try:
        return Move.model_validate(json_repair.loads(text))
    except (ValueError, RecursionError):
        return None


def accuracy(read, cases):
    tally = Counter()
    for case in cases:
        value = read(case["text"], case["finish_reason"])
        got = value and value.model_dump(exclude_none=True)
        tally["right" if got == case["expect"] else "wrong" if got else "lost"] += 1
    return f"{tally['right']:4} right {tally['lost']:4} lost {tally['wrong']:4} silently wrong"


def milliseconds(read, text):
    started = time.process_time()
    read(text, "stop")
    return 1000 * (time.process_time() - started)


def main():
    readers = {"read_reply": ours, "json-repair": plain}
    for title, cases in (("labelled replies", LABELLED), ("variations", VARIATIONS)):
        print(f"{len(cases)} {title}")
        for name, read in readers.items():
            print(f"  {name:12}{accuracy(read, cases)}")
    print(f"{BASELINE_SIZE:,} opening braces, CPU time")
    for name, read in readers.items():
        print(f"  {name:12}{milliseconds(read, '{' * BASELINE_SIZE):8.1f} ms")
    print("read_reply's slowest hostile reply, CPU time")
    for size in SIZES:
        times = [(milliseconds(ours, text), label) for label, text in hostile(size)]
        worst, label = max(times)
        print(f"  {size:7,} characters {worst:6.1f} ms, of {len(times)} replies: {label}")


if __name__ == "__main__":
    main()
