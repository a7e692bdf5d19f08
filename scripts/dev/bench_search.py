#!/usr/bin/env python3
"""Time `ctxkit search` as a whole process over many saved outputs: catching up, caught up, and after one more save.

Needs a release build on PATH and a quiet machine. Exits 1 if a search after a save misses its target.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET_MS = 50
LINES = 90
COMMANDS = 200
SAVED_AT_ONCE = 1_000


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = {**os.environ, "CTXKIT_HOME": str(folder / "home")}
        self.random = random.Random(4)
        self.count = 0

    def save(self, outputs: int) -> None:
        """Each output is a test run that ends in a word of its own."""
        requests = []
        for _ in range(outputs):
            self.count += 1
            module = self.random.randrange(5_000)
            log = "".join(f"test module_{module}::case_{case} ... ok\n" for case in range(LINES))
            command = f"cargo test -p crate{module % COMMANDS}"
            output = f"{log}warning: deprecated {self.last_word()}\n"
            requests.append(json.dumps({"command": command, "exit_code": 0, "output": output}) + "\n")
        replies = self.run(["rtk-compress", "--json", "--budget", "1000"], "".join(requests)).splitlines()
        if not all(json.loads(reply)["page"] for reply in replies):
            sys.exit("an output was not saved")

    def last_word(self) -> str:
        return f"{self.count * 2_654_435_761 % 2**32:010}"

    def run(self, argv: list[str], stdin: str = "") -> str:
        done = subprocess.run(
            argv, input=stdin, env=self.env, cwd=self.folder, text=True, capture_output=True, check=False
        )
        if done.returncode:
            sys.exit(f"{' '.join(argv)} exited {done.returncode}: {done.stderr}")
        return done.stdout

    def search_ms(self, *argv: str) -> float:
        start = time.perf_counter()
        self.run(list(argv))
        return (time.perf_counter() - start) * 1000


def measure(store: Store, outputs: int, runs: int) -> dict[str, float]:
    """Median milliseconds."""
    for saved in range(0, outputs, SAVED_AT_ONCE):
        store.save(min(SAVED_AT_ONCE, outputs - saved))
    samples = {
        "first search, partial if it takes 10 s": [store.search_ms("ctxkit", "search", store.last_word())],
        "the rest of the backlog": [store.search_ms("ctxkit", "search", "--wait", store.last_word())],
    }

    def sample(name: str, *argv: str) -> None:
        samples.setdefault(name, []).append(store.search_ms(*argv))

    for _ in range(runs):
        for program in ("ctxkit", "vctx-page"):
            store.save(1)
            sample(f"{program} search after a save", program, "search", store.last_word())
        sample("caught up, a rare word", "ctxkit", "search", store.last_word())
        sample("caught up, a word in every output", "ctxkit", "search", "deprecated")
    return {name: statistics.median(times) for name, times in samples.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outputs", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--dir", type=Path, help="a folder on the disk to measure, since the index is synced")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=args.dir) as folder:
        medians = measure(Store(Path(folder)), args.outputs, args.runs)
    for name, median in medians.items():
        print(f"{name:42}{median:10.1f} ms")
    missed = [name for name, median in medians.items() if name.endswith("after a save") and median > TARGET_MS]
    print(json.dumps({"outputs": args.outputs, "missed": missed}))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
