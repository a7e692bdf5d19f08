#!/usr/bin/env python3
"""Check that time and memory grow no faster than the input, and that input past a limit is refused quickly.

Each command runs under a memory cap, and is judged by CPU time. The commands are taken from PATH: use a release
build. It needs Linux, GNU time and prlimit.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MEMORY_CAP = 1 << 30
CPU_CAP_SECONDS = 20
# Ten times the input may cost this many times as much. Sorting and cache misses explain more than ten.
MOST_GROWTH = 25
LEAST_MEASURABLE_SECONDS = 0.02
QUICK_SECONDS = 2


@dataclass
class Case:
    name: str
    command: str
    make: Callable[[int], str]
    size: int
    # Runs first, unmeasured. Like the command, it finds the input on stdin and as the file `input`.
    prepare: str = ":"


def each(line: Callable[[int], object]) -> Callable[[int], str]:
    """Lines of text, or of JSON."""
    return lambda count: "".join(f"{it if isinstance(it := line(n), str) else json.dumps(it)}\n" for n in range(count))


def times(text: str, before: str = "", after: str = "") -> Callable[[int], str]:
    return lambda count: before + text * count + after


def word(number: int) -> str:
    return "".join("ghijklmnop"[int(digit)] for digit in str(number))


def sentence(number: int) -> str:
    rng = random.Random(number)
    return " ".join(word(int(rng.paretovariate(0.3)) % 10**6) for _ in range(10)) + "."


def turn(text: str, count: int = 1) -> str:
    return json.dumps({"status": "completed", "messages": [{"role": "user", "text": text}] * count}) + "\n"


def captured(number: int) -> object:
    note = {"text": f"The {word(number)} port is {number}.", "topic": "ports", "scope": "global"}
    return {"outcome": "captured", "observations": [note]}


def tool_call(number: int) -> str:
    call = {"type": "tool_use", "id": "1", "name": "Read", "input": {"file_path": f"src/{number % 50}.rs"}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": "line\n" * 200}
    lines = [{"type": kind, "message": {"content": [block]}} for kind, block in [("assistant", call), ("user", result)]]
    return "\n".join(map(json.dumps, lines))


def live_results(count: int) -> str:
    results = [{"id": n, "tool": "read", "command": f"src/{n}.rs", "bytes": 3000} for n in range(count)]
    return json.dumps({"results": results})


def page(number: int, tier: str = "archive") -> object:
    return {"operation": "write", "input": {"content": sentence(number), "tier": tier}}


def compress(name: str, command: str, make: Callable[[int], str], size: int, flags: str = "") -> Case:
    return Case(name, f"rtk-compress --exit-code 1 --command {shlex.quote(command)} {flags}", make, size)


def topic(name: str, command: str, make: Callable[[int], str], size: int, then: str = ":") -> Case:
    return Case(name, command, make, size, f"{AS_TOPIC}; {then}")


AS_TOPIC = "mkdir -p home/memory/global/topics; cp input home/memory/global/topics/notes.md"
AS_PATCH = "mkdir .dsh; cp input .dsh/cordis.patch.yml"
ADD = "jiyi-index add --scope global"
EXTRACT = "jiyi-extract --offline"
LAST_OUTPUT = "$(basename home/outputs/*.zst .zst)"
FACTS = each(lambda n: f"- {sentence(n)}")

GROWING = [
    compress("one line", "make", times("error: x "), 1_100_000),
    compress("one line, held whole", "make", times("a.c:1: "), 50_000),
    compress("blank lines", "make", times("\n"), 100_000),
    compress("blank lines, held whole", "make", times(" \n", "error: x\n"), 9_000),
    compress("carriage returns", "pip install x", times("50%\r"), 100_000),
    compress("backspaces", "make", times("ab\b"), 100_000),
    compress("unfinished escapes", "make", times("\x1b]0;x"), 70_000),
    compress("findings", "gcc a.c", each(lambda n: f"a.c:{n}:1: error: no {word(n)}"), 9_999),
    compress(
        "findings of one file", "eslint .", each(lambda n: f"  {n}:1  error  {word(n)}  r" if n else "/a.js"), 9_999
    ),
    compress("notes of one finding", "gcc a.c", times("a.c:2:1: note: here\n", "a.c:1:1: error: x\n"), 9_999),
    compress(
        "failing pytest tests", "pytest", each(lambda n: f"___ test_{n} ___\nE   {n}\nFAILED t.py::test_{n}"), 3_000
    ),
    compress("passing Go tests", "go test -v", each(lambda n: f"=== RUN   T{n}\n--- PASS: T{n} (0.0s)"), 4_000),
    compress("unfinished Go tests", "go test -v", each(lambda n: f"=== RUN   T{n}"), 9_000),
    compress("nested TAP", "node --test", each(lambda n: f"{' ' * (n % 40)}# Subtest: {n}\nok {n} - a\n  ---"), 3_000),
    compress("jest passes", "jest", each(lambda n: f"  group {n}\n    ✓ case {n}"), 4_000),
    compress("stack frames", "java A", each(lambda n: f"\tat a.B.{word(n)}(B.java:{n})"), 9_000),
    compress("CI groups", "", each(lambda n: f"##[group]Run {word(n)}\n##[error]{sentence(n)}"), 4_000),
    compress("distinct lines", "./run", each(sentence), 7_000),
    compress("distinct lines, no budget", "./run", each(sentence), 50_000, "--budget 64000000"),
    compress("against a baseline", "./run", each(sentence), 50_000, "--baseline input"),
    compress("as Markdown", "make", each(lambda n: f"a.c:{n}:1: error: token={'`' * 9}"), 9_000, "--format markdown"),
    compress("matches", "rg -n x", each(lambda n: f"src/{word(n // 3)}.rs:{n}:x"), 9_000),
    compress("paths", "find .", each(lambda n: f"./{word(n // 9)}/{word(n)}"), 9_000),
    compress("changed files", "git diff", each(lambda n: f"diff --git a/{n} b/{n}\n@@ -1 +1 @@\n-a\n+b"), 2_400),
    compress("commits", "git log", each(lambda n: f"commit {n:040x}\nAuthor: A <a@b>\n\n    {word(n)}\n"), 1_900),
    compress("a JSON list", "curl x", times('{"a":1},', "[", "1]"), 50_000),
    compress("nested JSON", "curl x", lambda n: "[" * n + "]" * n, 200_000),
    Case("outputs in a stream", "rtk-compress --json", each(lambda n: {"output": f"{n} ok\n" * 400}), 200),
    Case("a line read back", f"vctx-page read {LAST_OUTPUT} --lines 1", times("word "), 2_000_000, "rtk-compress"),
    Case("a line indexed", "vctx-page search word", times("word "), 2_000_000, "rtk-compress"),
    Case(
        "outputs indexed",
        "vctx-page search ok",
        each(lambda n: {"output": f"{n} ok\n" * 400}),
        200,
        "rtk-compress --json",
    ),
    Case("a script", "rtk-rewrite", times("make;"), 190),
    Case("a heredoc", "rtk-rewrite", times("a line\n", "cat <<E\n", "E\nmake"), 900),
    Case("pages written", "vctx-page", each(page), 300),
    Case("pages that evict", "vctx-page", each(lambda n: page(n, "working")), 200),
    Case("a document ingested", "vctx-page ingest", each(sentence), 2_000),
    Case("live results", "vctx-page evict", live_results, 10_000),
    Case("a long session", "ctxkit replay input", each(tool_call), 1_000),
    Case("a huge message", EXTRACT, lambda n: turn("Always use pnpm, and " * n), 50_000),
    Case("a huge Chinese message", EXTRACT, lambda n: turn("以后都用中文回答，" * n), 50_000),
    Case("many messages", EXTRACT, lambda n: turn("Always use pnpm.", n), 10_000),
    Case("near secrets", EXTRACT, lambda n: turn("password token=sk-://eyJ mysql root/" * n), 10_000),
    Case("near secrets in one word", EXTRACT, lambda n: turn("a://token-npm_pwd." * n), 10_000),
    Case("pasted blocks", EXTRACT, lambda n: turn('Note:\n```\n"a <b> `c (\n\n- x\n' * n), 10_000),
    Case("facts added", ADD, each(lambda n: {"text": sentence(n)}), 5_000),
    Case("facts with one subject", ADD, each(lambda n: {"text": f"The port is {n}."}), 5_000),
    Case("topics added", ADD, each(lambda n: {"text": sentence(n), "topic": word(n)}), 300),
    Case("captures beside as many facts", "jiyi-index add", each(captured), 1_000, f"sed s/port/host/ | {ADD}"),
    topic("facts shown", "jiyi-index show", FACTS, 10_000),
    topic("facts indexed", "jiyi-index search h", FACTS, 10_000),
    topic("a dream", "jiyi-index dream", FACTS, 10_000, f"{ADD} New."),
    topic(
        "a dream undone after an edit",
        "jiyi-index dream --undo",
        FACTS,
        10_000,
        f"{ADD} New.; jiyi-index dream; echo '- Edit.' >> home/memory/global/topics/notes.md",
    ),
    topic("a topic of blank lines", "jiyi-index show", times("\n", "- A fact.\n"), 100_000),
    topic("a topic of one paragraph", "jiyi-index search word", times("a word\n"), 100_000),
    Case(
        "rows of a patch file", "ctxkit install dsh --dry-run", each(lambda n: f"- id: p{n} # a row"), 1_000, AS_PATCH
    ),
]

ENDLESS = "head -c 2000000000 /dev/zero | tr '\\0' a | "
NESTED = times("[")
REFUSED = [
    Case("a script's length", ENDLESS + "rtk-rewrite", str, 0),
    Case("a script's groups", "rtk-rewrite", times("( "), 20_000),
    Case("a script's substitutions", "rtk-rewrite", times("$("), 20_000),
    Case("a page", ENDLESS + "vctx-page write", str, 0),
    Case("a document", ENDLESS + "vctx-page ingest", str, 0),
    Case("a fact", ENDLESS + f"{ADD} -", str, 0),
    Case("a query", "vctx-page", lambda n: json.dumps({"operation": "search", "input": {"query": "a " * n}}), 10**6),
    Case("a line of JSON", "head -c 400000000 /dev/zero | rtk-compress --json", str, 0),
    Case("nested JSON in a request", "vctx-page", times("[", '{"operation":"write","input":'), 10**6),
    Case("a hook's event", ENDLESS + "ctxkit hook dsh", str, 0),
    Case("a topic", "jiyi-index show", str, 0, AS_TOPIC + "; truncate -s 2G home/memory/global/topics/notes.md"),
    Case("nested settings", "ctxkit config", times("[", "a = "), 10**6, "mkdir home; cp input home/config.toml"),
    Case("a nested patch file", "ctxkit install dsh --dry-run", times("- "), 10**6, AS_PATCH),
    Case(
        "aliases in a patch file",
        "ctxkit install dsh --dry-run",
        each(lambda n: f"- &a{n} [*a{n - 1}, *a{n - 1}]" if n else "- &a0 x"),
        40,
        AS_PATCH,
    ),
]


def measure(case: Case, size: int) -> tuple[int, float, float, str]:
    """The exit status, CPU seconds, peak MB, and the start of what was printed as an error."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(case.make(size))
        env = {"PATH": os.environ["PATH"], "HOME": folder, "CTXKIT_HOME": f"{folder}/home"}
        source, _, command = case.command.rpartition("| ")
        capped = f"time -o used -f '%U %S %M' prlimit --data={MEMORY_CAP} --cpu={CPU_CAP_SECONDS} {command}"
        script = f"({case.prepare}) < input > /dev/null && {source or 'cat input'} | env {capped} > output"
        run = subprocess.run(["sh", "-c", script], cwd=folder, env=env, capture_output=True, text=True, check=False)
        user, system, kilobytes = Path(folder, "used").read_text().split()[-3:]
    return run.returncode, float(user) + float(system), int(kilobytes) / 1000, run.stderr[:100].replace("\n", " ")


def grows_in_step(case: Case) -> bool:
    (_, seconds, megabytes, _), (status, more_seconds, more_megabytes, error) = (
        measure(case, size) for size in (case.size, 10 * case.size)
    )
    is_good = status == 0 and more_seconds <= MOST_GROWTH * max(seconds, LEAST_MEASURABLE_SECONDS)
    is_good &= more_megabytes <= MOST_GROWTH * megabytes
    figures = f"{seconds:5.2f} → {more_seconds:5.2f} s  {megabytes:4.0f} → {more_megabytes:4.0f} MB"
    print(f"{'ok ' if is_good else 'BAD'} {case.name:32} {case.size:>9,} ×10  {figures}  {error}", flush=True)
    return is_good


def is_refused(case: Case) -> bool:
    status, seconds, megabytes, error = measure(case, case.size)
    is_good = status in (1, 2) and seconds <= QUICK_SECONDS and "out of memory" not in error
    print(f"{'ok ' if is_good else 'BAD'} {case.name:32} exit {status}  {seconds:5.2f} s  {megabytes:4.0f} MB  {error}")
    return is_good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose name has one of these")
    words = parser.parse_args().words or [""]
    checks = [(grows_in_step, case) for case in GROWING] + [(is_refused, case) for case in REFUSED]
    results = [check(case) for check, case in checks if any(word in case.name for word in words)]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
