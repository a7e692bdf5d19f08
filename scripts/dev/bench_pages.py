#!/usr/bin/env python3
"""Time `vctx-page read`, `write` and `search` as whole processes against `cat`, at 1,000 and 100,000 pages.

Needs a release build on PATH and a quiet machine. Exits 1 if a target is missed.
"""

import argparse
import itertools
import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (1_000, 100_000)
TIMES_CAT = {"read": 5, "write": 5, "search": 10}
MAX_GROWTH = 2
PAGE_BYTES = 512
PAGES_PER_REQUEST = 1_000


class Language:
    """Invented English and Chinese words, as unevenly frequent as real ones."""

    def __init__(self) -> None:
        self.random = random.Random(4)
        self.words = [self.invent_word() for _ in range(50_000)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(20, len(self.words) + 20)))

    def invent_word(self) -> str:
        if self.random.random() < 0.3:
            return "".join(chr(0x4E00 + self.random.randrange(3_000)) for _ in range(2))
        return "".join(self.random.choices(string.ascii_lowercase, k=self.random.randint(3, 9)))

    def phrase(self, words: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=words))

    def page(self) -> str:
        """One line that `ingest` makes exactly one page of."""
        return self.phrase(100).encode()[: PAGE_BYTES - 1].decode(errors="ignore") + "\n"


def timed(argv: list[str], home: Path, stdin: Path) -> float:
    env = {**os.environ, "CTXKIT_HOME": str(home)}
    with stdin.open("rb") as source:
        start = time.perf_counter()
        subprocess.run(argv, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env, check=True)
        return time.perf_counter() - start


def fill(home: Path, count: int, language: Language) -> dict[str, str]:
    """Returns the text of each page by its id."""
    texts = [language.page() for _ in range(count)]
    documents = ("".join(texts[start : start + PAGES_PER_REQUEST]) for start in range(0, count, PAGES_PER_REQUEST))
    requests = [{"operation": "ingest", "input": {"content": text, "page_bytes": PAGE_BYTES}} for text in documents]
    stdin = "\n".join(json.dumps(request) for request in requests)
    env = {**os.environ, "CTXKIT_HOME": str(home)}
    replies = subprocess.run(["vctx-page"], input=stdin, env=env, text=True, capture_output=True, check=True).stdout
    ids = [page["id"] for reply in replies.splitlines() for page in json.loads(reply)["result"]["pages"]]
    return dict(zip(ids, texts, strict=True))


def measure(folder: Path, runs: int) -> dict[str, dict[int, float]]:
    """Median milliseconds by command and size. All take turns, so that noise hits them alike."""
    language, stdin = Language(), folder / "page.txt"
    stdin.write_text(language.page(), encoding="utf-8")
    homes = {size: folder / str(size) for size in SIZES}
    pages = {size: list(fill(home, size, language).items()) for size, home in homes.items()}
    samples: dict[str, dict[int, list[float]]] = {}

    def sample(name: str, size: int, argv: list[str]) -> None:
        samples.setdefault(name, {}).setdefault(size, []).append(timed(argv, homes[size], stdin) * 1000)

    def query(size: int) -> str:
        return " ".join(language.random.sample(language.random.choice(pages[size])[1].split(), 3))

    for size in SIZES:
        sample("first search", size, ["ctxkit", "search", "--wait", query(size)])
    for _, size in itertools.product(range(runs), SIZES):
        sample("cat", size, ["cat"])
        sample("read", size, ["vctx-page", "read", language.random.choice(pages[size])[0]])
        sample("search", size, ["vctx-page", "search", query(size)])
    for _, size in itertools.product(range(runs), SIZES):
        sample("write", size, ["vctx-page", "write", "--title", "note"])
    for _, size in itertools.product(range(runs // 10 + 1), SIZES):
        sample("working write", size, ["vctx-page", "write", "--tier", "working"])
        sample("search after a write", size, ["vctx-page", "search", query(size)])
        sample("dashboard", size, ["vctx-page", "dashboard"])
    return {name: {size: statistics.median(times) for size, times in row.items()} for name, row in samples.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--dir", type=Path, help="a folder on the disk to measure, since every write is synced")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=args.dir) as folder:
        medians = measure(Path(folder), args.runs)
    small, large = SIZES
    missed = []
    print(f"{'':22}{small:>10,}{large:>10,}   x cat  growth")
    for name, row in medians.items():
        times_cat, growth = row[large] / medians["cat"][large], row[large] / row[small]
        print(f"{name:22}{row[small]:7.2f} ms{row[large]:7.2f} ms{times_cat:8.1f}{growth:8.2f}")
        if name in TIMES_CAT and (times_cat > TIMES_CAT[name] or growth > MAX_GROWTH):
            missed.append(name)
    print(json.dumps({"missed": missed}))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
