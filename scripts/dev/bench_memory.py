#!/usr/bin/env python3
"""Time jiyi-index on a large store against `cat`, and the prompt hook, each as a whole process. All come from PATH."""

import argparse
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

TARGET_RATIO = 10
PROMPT_FACTS = 10_000
TARGET_PROMPT_MS = 15
PROMPT = "Please look at why the gateway test fails after a deploy of the zebra branch, and fix the cache port."
QUERIES = ["which port does the gateway use", "网关端口", "zebra"]
COMMON = [
    "the",
    "use",
    "is",
    "we",
    "port",
    "gateway",
    "test",
    "deploy",
    "branch",
    "cache",
    "网关",
    "端口",
    "部署",
    "测试",
]


def facts(count: int, topics: int) -> Iterator[dict[str, str]]:
    """Sentences of 8 to 20 words, whose frequencies follow Zipf's law. The queries ask for the commonest."""
    rng = random.Random(1)
    words = COMMON + ["".join(rng.choices("abcdefghilmnoprstu", k=rng.randint(4, 9))) for _ in range(30_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in range(count):
        text = " ".join(rng.choices(words, cum_weights=weights, k=rng.randint(8, 20)))
        yield {"topic": f"topic {number % topics}", "text": text + (" zebra." if number == 7 else ".")}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = {**os.environ, "CTXKIT_HOME": str(folder / "home")}

    def milliseconds(self, argv: list[str], stdin: bytes = b"") -> float:
        argv = [shutil.which(argv[0]) or sys.exit(f"{argv[0]} is not on PATH"), *argv[1:]]
        start = time.perf_counter()
        subprocess.run(argv, input=stdin, stdout=subprocess.DEVNULL, cwd=self.folder, env=self.env, check=True)
        return (time.perf_counter() - start) * 1000

    def medians(self, commands: list[list[str]], runs: int) -> list[float]:
        """The commands take turns, so that a busy moment falls on all of them."""
        rounds = [[self.milliseconds(argv) for argv in commands] for _ in range(runs)]
        return [round(statistics.median(times), 2) for times in zip(*rounds, strict=True)]


def prompt_milliseconds(topics: int, runs: int) -> float:
    """The median time of Claude Code's prompt hook, which looks for facts that did not fit at the session's start."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for git in (["init", "-q"], ["remote", "add", "origin", "git@example.com:acme/shop.git"]):
            store.milliseconds(["git", *git])
        lines = "".join(json.dumps(fact) + "\n" for fact in facts(PROMPT_FACTS, topics))
        store.milliseconds(["jiyi-index", "add"], lines.encode())

        def hook(event: str) -> float:
            request = {"session_id": "s", "cwd": folder, "hook_event_name": event, "prompt": PROMPT}
            return store.milliseconds(["ctxkit", "hook", "claude"], json.dumps(request).encode())

        hook("SessionStart")
        return round(statistics.median(hook("UserPromptSubmit") for _ in range(runs)), 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--topics", type=int, default=500)
    parser.add_argument("--runs", type=int, default=100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        (store.folder / ".git").mkdir()
        (store.folder / "line").write_text("one line\n")
        lines = "".join(json.dumps(fact) + "\n" for fact in facts(args.facts, args.topics))
        add = store.milliseconds(["jiyi-index", "add"], lines.encode())
        first = store.milliseconds(["jiyi-index", "search", "port"])
        cat, *searches = store.medians([["cat", "line"], *(["jiyi-index", "search", q] for q in QUERIES)], args.runs)
        others = {"show": ["show"], "add_one": ["add", "A new fact."], "next_search": ["search", "port"]}
        others["dream"] = ["dream"]
        times = store.medians([["jiyi-index", *argv] for argv in others.values()], 5)
    ratio = round(max(searches) / cat, 1)
    figures = {"add_all_ms": round(add), "first_search_ms": round(first), "cat_ms": cat}
    figures |= {f"{name}_ms": taken for name, taken in zip(others, times, strict=True)}
    figures["prompt_ms"] = prompt_milliseconds(args.topics // 10 or 1, args.runs)
    search_ms = dict(zip(QUERIES, searches, strict=True))
    print(json.dumps({**figures, "search_ms": search_ms, "worst_ratio": ratio}, ensure_ascii=False))
    return 0 if ratio <= TARGET_RATIO and figures["prompt_ms"] < TARGET_PROMPT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
