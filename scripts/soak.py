#!/usr/bin/env python3
"""Show that nothing acknowledged is lost in a crowd of processes, or to SIGKILL.

The commands are taken from PATH. It needs git, and bubblewrap for a store that even root cannot write.
"""

import argparse
import collections
import hashlib
import itertools
import json
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

CROWD = 32
KILLS_PER_HOME = 25
PATIENCE_SECONDS = 120
TOPICS = ["alpha", "beta", "gamma"]
IMPORTED_TOPIC = "imported"
MARKER = re.compile(rb"vctx-page read (o[0-9a-f]{12})")
VCONTEXT_TABLES = """
    CREATE TABLE IF NOT EXISTS metadata(key, value);
    CREATE TABLE IF NOT EXISTS pages(id, scope, version, tier, touched, hits, seq, outline);
    CREATE TABLE IF NOT EXISTS revisions(id, version, data, vector, created);
"""


class Broken(Exception):
    """A promise does not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


@dataclass
class Job:
    argv: list[str]
    stdin: bytes = b""
    # Notes what was acknowledged, given the whole lines printed and whether the command ran to its end.
    note: Callable[[list[bytes], bool], None] = lambda lines, finished: None


class Home:
    """A new home, and the record of all that it has acknowledged."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "home"
        subprocess.run(["git", "init", "-q", str(folder / "project")], check=True)
        (folder / "tmp").mkdir()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder / "tmp")}
        self.env["CTXKIT_HOME"] = str(self.path)
        self.numbers = itertools.count(1)
        self.outputs: dict[str, str] = {}
        self.pages: dict[str, str] = {}
        self.facts: dict[str, str] = {}
        self.pages_to_import: dict[str, str] = {}
        self.facts_to_import: dict[str, str] = {}

    def start(self, argv: list[str]) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        return subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=pipe, cwd=self.folder / "project", env=self.env)

    def run(self, job: Job, kill_after: float | None = None) -> bytes | None:
        """Its stdout, or None if it was killed. A warning counts as a failure."""
        with self.start(job.argv) as process:
            timer = threading.Timer(PATIENCE_SECONDS if kill_after is None else kill_after, process.kill)
            timer.start()
            stdout, stderr = process.communicate(job.stdin)
            timer.cancel()
        is_killed = process.returncode == -signal.SIGKILL and kill_after is not None
        is_sound = process.returncode == 0 and all(line.endswith(b" to make room") for line in stderr.splitlines())
        require(is_killed or is_sound, f"{job.argv} ended with {process.returncode}: {stderr!r} {stdout[-300:]!r}")
        job.note(stdout.split(b"\n")[:-1], not is_killed)
        return None if is_killed else stdout

    def read(self, argv: list[str], stdin: bytes = b"", *, read_only: bool) -> bytes:
        """A reader that cannot write also cannot repair, so the next command meets what a kill left."""
        sandbox = ["bwrap", "--dev-bind", "/", "/", "--ro-bind-try", str(self.path), str(self.path), "--"]
        return self.run(Job(sandbox + argv if read_only else argv, stdin)) or b""

    def check_output(self, page: str, *, read_only: bool) -> None:
        printed = self.read(["vctx-page", "read", page], read_only=read_only)
        require(hashlib.sha256(printed).hexdigest() == self.outputs[page], f"{page} reads back changed")

    def check_pages(self, *, read_only: bool) -> None:
        exported = json.loads(self.read(["vctx-page", "export"], read_only=read_only))["pages"]
        stored = {page["id"]: page["revisions"][-1]["content"] for page in exported}
        lost = [page for page, text in self.pages.items() if stored.get(page) != text]
        require(not lost, f"pages are lost: {lost}")

    def check_facts(self, *, read_only: bool) -> None:
        for topic in set(self.facts.values()):
            text = self.read(["jiyi-index", "read", topic], read_only=read_only).decode()
            wrong = [fact for fact, its_topic in self.facts.items() if its_topic == topic and text.count(fact) != 1]
            require(not wrong, f"facts are lost or doubled: {wrong}")

    def check_indexes(self, *, read_only: bool, newest: int) -> None:
        pages, facts = list(self.pages.items())[-newest:], list(self.facts)[-newest:]
        requests = json_lines([{"operation": "search", "input": {"query": name_in(text)}} for _, text in pages])
        for (page, _), reply in zip(
            pages, self.read(["vctx-page"], requests, read_only=read_only).splitlines(), strict=True
        ):
            require(page.encode() in reply, f"page {page} is not found")
        requests = json_lines([{"query": name_in(fact)} for fact in facts])
        replies = self.read(["jiyi-index", "search", "--json"], requests, read_only=read_only).splitlines()
        for fact, reply in zip(facts, replies, strict=True):
            require(fact.encode() in reply, f"{fact!r} is not found")

    def check_all(self) -> int:
        """Returns how many acknowledged writes it found."""
        self.run(Job(["jiyi-index", "dream"]))
        for page in self.outputs:
            self.check_output(page, read_only=False)
        self.check_pages(read_only=False)
        self.check_facts(read_only=False)
        self.check_indexes(read_only=False, newest=sys.maxsize)
        self.run(Job(["ctxkit", "doctor"]))
        return len(self.outputs) + len(self.pages) + len(self.facts)

    def sentence(self) -> str:
        """No two say the same, and none corrects another."""
        return f"Writer {next(self.numbers) + 100_000} was here."


def name_in(sentence: str) -> str:
    return sentence.split()[1]


def json_lines(values: list[dict[str, object]]) -> bytes:
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def passing_tests(name: str, count: int) -> bytes:
    return "".join(f"test suite_{name}::case_{number} ... ok\n" for number in range(count)).encode()


def save(home: Home, rng: random.Random) -> Job:
    log = passing_tests(name_in(home.sentence()), rng.choice([200, 1000, 3000]))

    def note(lines: list[bytes], finished: bool) -> None:
        marker = MARKER.search(b"".join(lines))
        require(marker or not finished, "a log was not folded")
        if marker:
            home.outputs[marker[1].decode()] = hashlib.sha256(log).hexdigest()

    return Job(["rtk-compress", "--command", "cargo test"], log, note)


def write(home: Home, rng: random.Random) -> Job:
    texts = [home.sentence() + " More." * rng.choice([0, 10, 1000]) for _ in range(rng.randint(1, 4))]

    def note(lines: list[bytes], finished: bool) -> None:
        replies = zip(lines, texts, strict=finished)
        home.pages.update({json.loads(line)["result"]["page"]["id"]: text for line, text in replies})

    return Job(["vctx-page"], json_lines([{"operation": "write", "input": {"content": text}} for text in texts]), note)


def add(home: Home, rng: random.Random) -> Job:
    facts = {home.sentence(): rng.choice(TOPICS) for _ in range(rng.randint(1, 4))}

    def note(lines: list[bytes], finished: bool) -> None:
        home.facts.update(fact for _, fact in zip(lines, facts.items(), strict=finished))

    return Job(["jiyi-index", "add"], json_lines([{"text": text, "topic": facts[text]} for text in facts]), note)


def dream(home: Home, rng: random.Random) -> Job:
    home.run(add(home, rng))
    return Job(["jiyi-index", "dream"])


def recall(home: Home, rng: random.Random) -> Job:
    """After a write, so that it has indexing to do."""
    home.run(write(home, rng))
    return Job(["vctx-page", "recall", "--limit", "1", "Writer", name_in(list(home.pages.values())[-1])])


def search_outputs(home: Home, rng: random.Random) -> Job:
    home.run(save(home, rng))
    return Job(["vctx-page", "search", "case_7"])


def search_memory(home: Home, rng: random.Random) -> Job:
    home.run(add(home, rng))
    return Job(["jiyi-index", "search", "Writer"])


def import_pages(home: Home, rng: random.Random) -> Job:
    source = home.folder / "context.db"
    with closing(sqlite3.connect(source)) as db, db:
        db.executescript(VCONTEXT_TABLES)
        for _ in range(20):
            page, text = rng.randbytes(16).hex(), home.sentence()
            db.execute(
                "INSERT INTO pages VALUES (?, ?, 1, 'archive', 1.0, 0, 0, 0)", (page, '["dsh-vcontext","default"]')
            )
            db.execute("INSERT INTO revisions VALUES (?, 1, ?, '[]', 1.0)", (page, json.dumps({"content": text})))
            home.pages_to_import[page] = text

    def note(_: list[bytes], finished: bool) -> None:
        home.pages.update(home.pages_to_import if finished else {})

    return Job(["ctxkit", "import", "vcontext", str(source)], b"", note)


def import_memory(home: Home, _: random.Random) -> Job:
    source, filed, waiting = home.folder / "jiyi/global", home.sentence(), home.sentence()
    for folder in ["topics", "observations/_inbox"]:
        (source / folder).mkdir(parents=True, exist_ok=True)
    with (source / f"topics/{IMPORTED_TOPIC}.md").open("a") as topic:
        topic.write(f"- {filed}\n")
    (source / f"observations/_inbox/{name_in(waiting)}.md").write_text(
        f"---\ntopic: {IMPORTED_TOPIC}\n---\n{waiting}\n"
    )
    home.facts_to_import.update({filed: IMPORTED_TOPIC, waiting: IMPORTED_TOPIC})

    def note(_: list[bytes], finished: bool) -> None:
        home.facts.update(home.facts_to_import if finished else {})

    return Job(["ctxkit", "import", "jiyi", str(source.parent)], b"", note)


def crowd(home: Home, seed: int, rounds: int) -> None:
    gate = threading.Barrier(CROWD)

    def member(number: int) -> None:
        rng = random.Random(f"{seed} {number}")
        gate.wait()
        for _ in range(rounds):
            home.run(rng.choice([save, write, recall, add, dream, search_memory])(home, rng))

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

    JOBS = (save, write, add, dream, import_pages, import_memory, recall, search_outputs, search_memory)

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.kills: collections.Counter[str] = collections.Counter()
        self.seconds: dict[str, float] = collections.defaultdict(lambda: 0.02)

    def kill_one(self, home: Home) -> None:
        kind = self.JOBS[self.kills.total() % len(self.JOBS)]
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
        if kind in (write, import_pages, recall):
            home.check_pages(read_only=True)
        if kind in (add, dream, import_memory):
            home.check_facts(read_only=True)
        if kind in (recall, search_outputs, search_memory):
            home.check_indexes(read_only=True, newest=2)


def soak(root: Path, seed: int, rounds: int, megabytes: int, kills: int) -> dict[str, object]:
    home = Home(root / "crowd")
    crowd(home, seed, rounds)
    in_crowd = home.check_all()

    home = Home(root / "stalled")
    with stalled_pipes(home), long_stream(home, megabytes):
        crowd(home, seed + 1, rounds)
    beside_stalls = home.check_all()

    killer, after_kills = Killer(seed), 0
    for done in range(0, kills, KILLS_PER_HOME):
        home = Home(root / f"kills-{done}")
        for _ in range(min(KILLS_PER_HOME, kills - done)):
            killer.kill_one(home)
        home.run(import_pages(home, killer.rng))
        home.run(import_memory(home, killer.rng))
        after_kills += home.check_all()
    verified = {"in_crowd": in_crowd, "beside_stalls": beside_stalls, "after_kills": after_kills}
    return {"seed": seed, "stream_mb": megabytes, "kills": killer.kills, "writes_verified": verified}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="a short run, for CI and debug builds")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it there")
    args = parser.parse_args()
    rounds, megabytes, kills = (2, 6, 50) if args.quick else (20, 1000, 1000)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            print(json.dumps(soak((args.keep or Path(scratch)).resolve(), args.seed, rounds, megabytes, kills)))
        except Broken as broken:
            print(f"soak: {broken}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
