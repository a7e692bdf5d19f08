"""The jobs that a person runs in a shell. Each prepares what it needs, and returns the command to run or kill."""

import hashlib
import json
import os
import random
import re
import sqlite3
from contextlib import closing

from .home import OLD_TOOL, Home, Job, json_lines, name_in, require

TOPICS = ["alpha", "beta", "gamma"]
IMPORTED_TOPIC = "imported"
OLD_ROWS = 13_000
MARKER = re.compile(rb"vctx-page read (o[0-9a-f]{12})")
VCONTEXT_TABLES = """
    CREATE TABLE IF NOT EXISTS metadata(key, value);
    CREATE TABLE IF NOT EXISTS pages(id, scope, version, tier, touched, hits, seq, outline);
    CREATE TABLE IF NOT EXISTS revisions(id, version, data, vector, created);
"""


def passing_tests(name: str, count: int) -> bytes:
    return "".join(f"test suite_{name}::case_{number} ... ok\n" for number in range(count)).encode()


def folding(home: Home, argv: list[str], stdin: bytes, log: bytes) -> Job:
    """A job whose marker acknowledges `log`."""

    def note(lines: list[bytes], finished: bool) -> None:
        marker = MARKER.search(b"".join(lines))
        require(marker or not finished, f"{argv} did not fold a log: {b''.join(lines)[:500]!r}")
        if marker:
            home.outputs[marker[1].decode()] = hashlib.sha256(log).hexdigest()

    return Job(argv, stdin, note)


def new_log(home: Home, rng: random.Random) -> bytes:
    return passing_tests(name_in(home.sentence()), rng.choice([200, 1000, 3000]))


def save(home: Home, rng: random.Random) -> Job:
    log = new_log(home, rng)
    return folding(home, ["rtk-compress", "--command", "cargo test"], log, log)


def wrap(home: Home, rng: random.Random) -> Job:
    log = new_log(home, rng)
    return folding(home, ["rtk-compress", "--command", "cargo test", "--", "cat"], log, log)


def expire(home: Home, rng: random.Random) -> Job:
    """One output is old enough to go, and all the others must stay."""
    home.run(save(home, rng))
    page, _ = home.outputs.popitem()
    os.utime(home.path / f"outputs/{page}.zst", (0, 0))
    return Job(["vctx-page", "outputs", "purge", "--expired"])


def roll_up(home: Home, rng: random.Random) -> Job:
    """So many old statistics that the next call rolls them up."""
    row = {"at": 1_000_000_000, "kind": "compress", "tool": OLD_TOOL, "bytes_in": 2, "bytes_out": 1}
    with (home.path / "stats.jsonl").open("ab") as statistics:
        statistics.write(b"\n" + json_lines([row]) * OLD_ROWS)
    home.old_calls += OLD_ROWS
    return Job(["rtk-compress"], b"A small output.\n")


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


def finding(operation: str, query: str, wanted: str) -> Job:
    """Unlike the subcommands, a stream waits for the whole index however busy the machine is."""

    def note(lines: list[bytes], finished: bool) -> None:
        require(not finished or wanted.encode() in lines[0], f"{operation} did not find {wanted}")

    return Job(["vctx-page"], json_lines([{"operation": operation, "input": {"query": query, "limit": 1}}]), note)


def recall(home: Home, rng: random.Random) -> Job:
    """After a write, so that it has indexing to do."""
    home.run(write(home, rng))
    page, text = list(home.pages.items())[-1]
    return finding("recall", name_in(text), page)


def search_outputs(home: Home, rng: random.Random) -> Job:
    job = save(home, rng)
    home.run(job)
    suite = job.stdin.split()[1].split(b"::")[0]
    return finding("search", suite.decode(), list(home.outputs)[-1])


def search_memory(home: Home, rng: random.Random) -> Job:
    home.run(add(home, rng))
    return Job(["jiyi-index", "search", "Writer"])


def search_everything(home: Home, rng: random.Random) -> Job:
    for job in (save, write, add):
        home.run(job(home, rng))
    return Job(["ctxkit", "search", "--wait", "Writer"])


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
