"""A generated store, the same on every run, and the commands that run against it."""

import itertools
import json
import os
import random
import string
import subprocess
import time
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

PROJECTS = 8
CALLS_PER_TURN = 8
LINES_PER_RESULT = 30
FILES = 300


@dataclass
class Size:
    """The defaults are about what a daily user has after some months."""

    conversations: int = 400
    outputs: int = 1000
    facts: int = 500
    notes: int = 200

    def times(self, factor: int) -> "Size":
        return Size(*(factor * count for count in vars(self).values()))


class Language:
    """Invented English and Chinese words, as unevenly frequent as real ones."""

    def __init__(self) -> None:
        self.random = random.Random(4)
        self.words = [self.invent_word() for _ in range(50_000)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(20, len(self.words) + 20)))
        # Agents read the same files again and again.
        self.file_lines = [self.phrase(8) for _ in range(100_000)]

    def invent_word(self) -> str:
        if self.random.random() < 0.1:
            return "".join(chr(0x4E00 + self.random.randrange(3_000)) for _ in range(2))
        return "".join(self.random.choices(string.ascii_lowercase, k=self.random.randint(3, 9)))

    def phrase(self, words: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=words))

    def file_part(self) -> str:
        start = self.random.randrange(len(self.file_lines) - LINES_PER_RESULT)
        return "\n".join(self.file_lines[start : start + LINES_PER_RESULT])

    def test_run(self, tests: int) -> str:
        module = self.phrase(1)
        passes = "".join(f"test {module}::case_{number} ... ok\n" for number in range(tests))
        return f"{passes}test {module}::last ... FAILED\nerror: {self.phrase(6)}\n"


class Log:
    """A log of Claude Code that grows by turns."""

    def __init__(self, store: "Store", project: Path, start: datetime) -> None:
        self.language = store.language
        self.project = project
        self.time = start
        self.session = self.new_id()
        self.path = store.logs / f"{self.session}.jsonl"
        self.parent: str | None = None

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.language.random.getrandbits(128)))

    def record(self, role: str, block: dict[str, object]) -> str:
        message: dict[str, object] = {"role": role, "content": [block]}
        if role == "assistant":
            usage = {"input_tokens": 10, "cache_read_input_tokens": 40_000, "output_tokens": 200}
            message |= {"id": self.new_id(), "model": "claude-opus-4-6", "usage": usage}
        self.time += timedelta(seconds=5)
        fields = {"type": role, "parentUuid": self.parent, "sessionId": self.session, "cwd": str(self.project)}
        self.parent = self.new_id()
        return json.dumps(fields | {"uuid": self.parent, "timestamp": self.time.isoformat(), "message": message}) + "\n"

    def add_turns(self, count: int) -> None:
        language = self.language
        records = []
        for _ in range(count):
            records.append(self.record("user", {"type": "text", "text": language.phrase(25)}))
            for _ in range(CALLS_PER_TURN):
                file = str(self.project / f"src/file_{language.random.randrange(FILES)}.rs")
                name, arguments, result = language.random.choice(
                    [
                        ("Read", {"file_path": file}, language.file_part()),
                        ("Bash", {"command": f"rg {language.phrase(2)}"}, language.file_part()),
                        ("Edit", {"file_path": file, "old_string": "a", "new_string": language.phrase(40)}, "Done."),
                    ]
                )
                call = self.new_id()
                records.append(
                    self.record("assistant", {"type": "tool_use", "id": call, "name": name, "input": arguments})
                )
                records.append(self.record("user", {"type": "tool_result", "tool_use_id": call, "content": result}))
            records.append(self.record("assistant", {"type": "text", "text": language.phrase(80)}))
        with self.path.open("a") as log:
            log.writelines(records)


class Store:
    def __init__(self, folder: Path) -> None:
        self.language = Language()
        self.logs = folder / ".claude/projects/all"
        self.projects = [folder / f"project-{number}" for number in range(PROJECTS)]
        self.project = self.projects[0]
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "CTXKIT_HOME": str(folder / "ctxkit")}
        self.logs.mkdir(parents=True)
        for project in self.projects:
            subprocess.run(["git", "init", "-q", str(project)], check=True)

    def run(self, argv: list[str], stdin: str = "") -> str:
        done = subprocess.run(
            argv, input=stdin, env=self.env, cwd=self.project, text=True, capture_output=True, check=False
        )
        if done.returncode:
            raise SystemExit(f"{' '.join(argv)} exited with {done.returncode}: {done.stderr}{done.stdout[-500:]}")
        return done.stdout

    def milliseconds(self, argv: list[str], stdin: str = "") -> float:
        start = time.perf_counter()
        self.run(argv, stdin)
        return (time.perf_counter() - start) * 1000

    def write_logs(self, count: int) -> list[Log]:
        """Most are short. The last is the newest, belongs to this project, and has some 10,000 lines."""
        logs = []
        for age in range(count - 1, -1, -1):
            log = Log(self, self.projects[age % PROJECTS], datetime.now(UTC) - timedelta(hours=age + 3))
            log.add_turns(self.language.random.randint(1, 15) if age else 55)
            logs.append(log)
        return logs

    def add_the_rest(self, size: Size) -> None:
        language = self.language

        def feed(argv: list[str], requests: list[dict[str, object]]) -> None:
            self.run(argv, "".join(json.dumps(request) + "\n" for request in requests))

        runs = [language.test_run(200) for _ in range(size.outputs)]
        feed(["rtk-compress", "--json"], [{"command": "cargo test", "exit_code": 1, "output": run} for run in runs])
        feed(
            ["jiyi-index", "add"],
            [{"topic": f"topic {n % 30}", "text": language.phrase(14)} for n in range(size.facts)],
        )
        notes = [
            {"title": language.phrase(3), "content": language.phrase(80), "tier": "archive"} for _ in range(size.notes)
        ]
        feed(["vctx-page"], [{"operation": "write", "input": note} for note in notes])
