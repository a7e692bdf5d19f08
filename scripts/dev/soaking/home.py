"""A home for ctxkit, the record of what it has acknowledged, and the checks of that record."""

import hashlib
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

PATIENCE_SECONDS = 120
# The tool of the statistics that a roll-up must keep.
OLD_TOOL = "old"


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
    # The command is a server, whose stdin stays open until it has printed this many lines.
    replies: int = 0


@dataclass
class Session:
    """What one agent has done in one host."""

    id: str
    records: list[dict[str, object]] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)
    saved_prompts: int = 0
    # For each call, what it printed.
    results: dict[str, str] = field(default_factory=dict)


class Home:
    """A new home, and the record of all that it has acknowledged."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "home"
        subprocess.run(["git", "init", "-q", str(folder / "project")], check=True)
        (folder / "tmp").mkdir()
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder / "tmp")}
        self.env["CTXKIT_HOME"] = str(self.path)
        self.path.mkdir(mode=0o700)
        (self.path / "config.toml").write_text(f"[hook]\ntimeout_ms = {PATIENCE_SECONDS * 1000}\n")
        self.numbers = itertools.count(1)
        self.outputs: dict[str, str] = {}
        self.pages: dict[str, str] = {}
        self.facts: dict[str, str] = {}
        self.pages_to_import: dict[str, str] = {}
        self.facts_to_import: dict[str, str] = {}
        self.sessions: dict[tuple[str, int], Session] = {}
        self.old_calls = 0

    def session(self, name: str) -> Session:
        """Each thread has its own, as each agent does."""
        return self.sessions.setdefault((name, threading.get_ident()), Session(f"session-{name}-{next(self.numbers)}"))

    def start(self, argv: list[str]) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        return subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=pipe, cwd=self.folder / "project", env=self.env)

    def run(self, job: Job, kill_after: float | None = None) -> bytes | None:
        """Its stdout, or None if it was killed. A warning counts as a failure."""
        with self.start(job.argv) as process:
            timer = threading.Timer(PATIENCE_SECONDS if kill_after is None else kill_after, process.kill)
            timer.start()
            replies = await_replies(process, job)
            stdout, stderr = process.communicate(None if job.replies else job.stdin)
            stdout = replies + stdout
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
            counts = {fact: text.count(fact) for fact, its_topic in self.facts.items() if its_topic == topic}
            wrong = {fact: count for fact, count in counts.items() if count != 1}
            require(not wrong, f"facts of {topic} in {self.path} are lost or doubled: {wrong}")

    def check_conversations(self, *, read_only: bool) -> None:
        sessions = [session for session in self.sessions.values() if session.saved_prompts]
        for session in sessions:
            text = self.read(["vctx-page", "read", session.id], read_only=read_only).decode()
            counts = [text.count(prompt) for prompt in session.prompts]
            is_whole = all(counts[: session.saved_prompts]) and max(counts) == 1
            require(is_whole, f"prompts of {session.id} are lost or doubled: {counts}")

    def check_statistics(self, *, read_only: bool) -> None:
        rows = map(json.loads, self.read(["ctxkit", "stats", "--json"], read_only=read_only).splitlines())
        calls = sum(row["calls"] for row in rows if row["tool"] == OLD_TOOL)
        require(calls == self.old_calls, f"the statistics count {calls} old calls, not {self.old_calls}")

    def check_unacknowledged_outputs(self) -> None:
        """What a killed command had saved may be there or not, but it is never there in part."""
        for page in {row["id"] for row in self.listed_outputs(read_only=False)} - set(self.outputs):
            printed = self.read(["vctx-page", "read", page], read_only=False)
            require(hashlib.sha256(printed).hexdigest().startswith(page[1:]), f"{page} is not whole")

    def listed_outputs(self, *, read_only: bool) -> list[dict[str, str]]:
        lines = self.read(["vctx-page", "--json", "outputs", "list"], read_only=read_only).splitlines()
        return [json.loads(line) for line in lines]

    def check_indexes(self, *, read_only: bool, newest: int = 2) -> None:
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
        self.check_conversations(read_only=False)
        self.check_statistics(read_only=False)
        self.check_unacknowledged_outputs()
        self.run(Job(["ctxkit", "doctor"]))
        prompts = sum(session.saved_prompts for session in self.sessions.values())
        return len(self.outputs) + len(self.pages) + len(self.facts) + prompts

    def sentence(self) -> str:
        """No two say the same, and none corrects another."""
        return f"Writer {next(self.numbers) + 100_000} was here."


def await_replies(process: subprocess.Popen[bytes], job: Job) -> bytes:
    """Reads past Python's buffers, so that `communicate` can go on from here."""
    assert process.stdin and process.stdout
    printed = b""
    with suppress(BrokenPipeError):
        os.write(process.stdin.fileno(), job.stdin if job.replies else b"")
    while printed.count(b"\n") < job.replies and (chunk := os.read(process.stdout.fileno(), 1 << 16)):
        printed += chunk
    return printed


def name_in(sentence: str) -> str:
    return sentence.split()[1]


def json_lines(values: list[dict[str, object]]) -> bytes:
    return "".join(json.dumps(value) + "\n" for value in values).encode()
