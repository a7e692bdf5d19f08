#!/usr/bin/env python3
"""Show that nothing acknowledged is lost in a crowd of processes, or to SIGKILL.

The commands are taken from PATH. It needs git, and bubblewrap for a store that even root cannot write.
"""

import argparse
import collections
import hashlib
import json
import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from soaking import commands, hosts
from soaking.commands import MARKER, passing_tests
from soaking.home import Broken, Home, Job, json_lines, require

CROWD = 32
KILLS_PER_HOME = 34
CROWD_JOBS = (
    *(commands.save, commands.wrap, commands.write, commands.recall, commands.add, commands.dream),
    *(commands.search_memory, hosts.fold, hosts.converse, hosts.page_out, hosts.call_tools),
)
# For each job to kill, the checks of the stores that it touches.
KILLED_JOBS: dict[Callable[[Home, random.Random], Job], list[Callable[..., None]]] = {
    commands.save: [],
    commands.wrap: [],
    commands.expire: [],
    commands.roll_up: [Home.check_statistics],
    commands.write: [Home.check_pages],
    commands.import_pages: [Home.check_pages],
    commands.add: [Home.check_facts],
    commands.dream: [Home.check_facts],
    commands.import_memory: [Home.check_facts],
    commands.recall: [Home.check_pages, Home.check_indexes],
    commands.search_outputs: [Home.check_indexes],
    commands.search_memory: [Home.check_indexes],
    commands.search_everything: [Home.check_indexes],
    hosts.fold: [],
    hosts.converse: [Home.check_conversations],
    hosts.page_out: [Home.check_pages],
    hosts.call_tools: [Home.check_pages, Home.check_facts],
}


def crowd(home: Home, seed: int, rounds: int) -> None:
    gate = threading.Barrier(CROWD)

    def member(number: int) -> None:
        rng = random.Random(f"{seed} {number}")
        gate.wait()
        for _ in range(rounds):
            home.run(rng.choice(CROWD_JOBS)(home, rng))

    with ThreadPoolExecutor(CROWD) as pool:
        list(pool.map(member, range(CROWD)))


@contextmanager
def stalled_pipes(home: Home) -> Iterator[None]:
    """Readers whose pager has stopped reading, and writers whose input has not ended."""
    text = "A line that fills the pipe.\n" * 10_000
    page = home.read(["vctx-page", "write"], text.encode(), read_only=False).decode().strip()
    entries: list[dict[str, object]] = [{"id": str(number), "text": text[:2000]} for number in range(100)]
    home.run(Job(["jiyi-index", "add", "--topic", "long"], json_lines(entries)))
    readers = [
        Job(["vctx-page", "read", page]),
        Job(["vctx-page", "export"]),
        Job(["vctx-page"], json_lines([{"operation": "read", "input": {"page_id": page}}])),
        Job(["jiyi-index", "read", "long"]),
        Job(["jiyi-index", "search", "--json"], json_lines([{"query": "pipe", "limit": 100}])),
        Job(["jiyi-index", "add"], json_lines([{"text": "The input goes on."}])),
    ]
    processes = [home.start(job.argv) for job in readers]
    try:
        for job, process in zip(readers, processes, strict=True):
            assert process.stdin and process.stdout
            os.write(process.stdin.fileno(), job.stdin)
            require(os.read(process.stdout.fileno(), 1), f"{job.argv} printed nothing")
        yield
        require(all(process.poll() is None for process in processes), "a stalled process has ended")
    finally:
        for process in processes:
            process.kill()
            process.communicate()


@contextmanager
def long_stream(home: Home, megabytes: int) -> Iterator[None]:
    """A save that lasts for as long as the block does."""
    piece, digest = passing_tests("stream", 30_000)[: 10**6 - 1] + b"\n", hashlib.sha256()
    with home.start(["rtk-compress"]) as process, ThreadPoolExecutor(1) as pool:

        def feed() -> None:
            assert process.stdin
            for _ in range(megabytes):
                process.stdin.write(piece)
                digest.update(piece)

        feeding = pool.submit(feed)
        yield
        feeding.result()
        marker = MARKER.search(process.communicate()[0])
    if not marker:
        raise Broken("the stream was not folded")
    with home.start(["vctx-page", "read", marker[1].decode()]) as reader:
        assert reader.stdout
        read_back = hashlib.sha256()
        while chunk := reader.stdout.read(1 << 20):
            read_back.update(chunk)
    require(read_back.digest() == digest.digest(), "the stream reads back changed")
    home.run(Job(["vctx-page", "outputs", "purge", marker[1].decode()]))


class Killer:
    """Kills each kind of job at a random moment of the time that it takes."""

    def __init__(self, seed: str, only: str | None) -> None:
        self.jobs = [job for job in KILLED_JOBS if only in (None, job.__name__)]
        self.rng = random.Random(seed)
        self.kills: collections.Counter[str] = collections.Counter()
        self.seconds: dict[str, float] = collections.defaultdict(lambda: 0.02)

    def kill_one(self, home: Home) -> None:
        kind = self.jobs[self.kills.total() % len(self.jobs)]
        name = kind.__name__
        while True:
            job, started = kind(home, self.rng), time.monotonic()
            if home.run(job, self.rng.uniform(0, self.seconds[name])) is None:
                break
            self.seconds[name] = time.monotonic() - started
        # Until a job outruns its kill, the moments may all be too early.
        self.seconds[name] *= 1.3
        self.kills[name] += 1
        for page in list(home.outputs)[-1:]:
            home.check_output(page, read_only=True)
        for check in KILLED_JOBS[kind]:
            check(home, read_only=True)

    def kill_many(self, root: Path, kills: int) -> int:
        """Returns how many acknowledged writes it found afterwards. Only a home that fails is left on the disk."""
        found = 0
        for done in range(0, kills, KILLS_PER_HOME):
            home = Home(root / str(done))
            for _ in range(min(KILLS_PER_HOME, kills - done)):
                self.kill_one(home)
            # What was cut short must be able to go on.
            for job in (commands.import_pages, commands.import_memory, hosts.page_out):
                home.run(job(home, self.rng))
            for host in hosts.HOSTS:
                home.run(hosts.converse_in(host, home, self.rng))
            found += home.check_all()
            shutil.rmtree(home.folder)
        return found


def soak(
    root: Path, seed: int, rounds: int, megabytes: int, kills: int, workers: int, only: str | None
) -> dict[str, object]:
    home = Home(root / "crowd")
    crowd(home, seed, rounds)
    in_crowd = home.check_all()

    home = Home(root / "stalled")
    with stalled_pipes(home), long_stream(home, megabytes):
        crowd(home, seed + 1, rounds)
    beside_stalls = home.check_all()

    killers = [Killer(f"{seed} {number}", only) for number in range(workers)]
    with ThreadPoolExecutor(workers) as pool:
        folders = [root / f"kills-{number}" for number in range(workers)]
        shares = [len(range(number, kills, workers)) for number in range(workers)]
        after_kills = sum(pool.map(Killer.kill_many, killers, folders, shares))
    killed = sum((killer.kills for killer in killers), collections.Counter[str]())
    verified = {"in_crowd": in_crowd, "beside_stalls": beside_stalls, "after_kills": after_kills}
    return {"seed": seed, "stream_mb": megabytes, "kills": killed, "writes_verified": verified}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="a short run, for CI and debug builds")
    parser.add_argument("--kills", type=int, metavar="N", help="default: 10000, or 68 with --quick")
    parser.add_argument("--workers", type=int, default=2, metavar="N", help="how many homes to kill in at once")
    parser.add_argument("--only", choices=[job.__name__ for job in KILLED_JOBS], help="kill this job alone")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it there")
    args = parser.parse_args()
    rounds, megabytes, kills = (2, 6, 2 * KILLS_PER_HOME) if args.quick else (20, 1000, 10_000)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            root = (args.keep or Path(scratch)).resolve()
            print(json.dumps(soak(root, args.seed, rounds, megabytes, args.kills or kills, args.workers, args.only)))
        except Broken as broken:
            print(f"soak: {broken}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
