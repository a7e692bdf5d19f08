#!/usr/bin/env python3
"""Time the hook that saves one new turn, after a log of 1 MB and of 100 MB, and the list of 5,000 sessions.

Needs a release build on PATH and a quiet machine. Exits 1 if the longer log more than doubles the time of a save.
"""

import argparse
import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

MAX_GROWTH = 2
CALLS_PER_TURN = 5
LINES_PER_RESULT = 40
SESSIONS = 5_000
RANDOM = random.Random(15)
WORDS = ["".join(RANDOM.choices(string.ascii_lowercase, k=RANDOM.randint(3, 9))) for _ in range(20_000)]


def sentence() -> str:
    return " ".join(RANDOM.choices(WORDS, k=10))


def record(session: str, project: Path, role: str, content: object) -> str:
    """A line of Claude Code's log."""
    fields = {"type": role, "uuid": str(uuid.uuid4()), "sessionId": session, "cwd": str(project)}
    return (
        json.dumps({**fields, "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ"), "message": {"content": content}}) + "\n"
    )


def turn(session: str, project: Path) -> str:
    """About 17 kB, nearly all of it text to be saved. A real log is mostly bookkeeping, which costs less."""
    lines = [record(session, project, "user", sentence())]
    for _ in range(CALLS_PER_TURN):
        call, output = str(uuid.uuid4()), "\n".join(sentence() for _ in range(LINES_PER_RESULT))
        use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": sentence()}}
        lines.append(record(session, project, "assistant", [use]))
        lines.append(
            record(session, project, "user", [{"type": "tool_result", "tool_use_id": call, "content": output}])
        )
    return "".join([*lines, record(session, project, "assistant", sentence())])


def timed(home: Path, argv: list[str], stdin: str = "") -> float:
    """In milliseconds."""
    env = {**os.environ, "CTXKIT_HOME": str(home)}
    start = time.perf_counter()
    subprocess.run(argv, input=stdin.encode(), stdout=subprocess.DEVNULL, env=env, check=True)
    return (time.perf_counter() - start) * 1000


def time_saves(folder: Path, megabytes: int, runs: int) -> dict[str, float]:
    home, log = folder / f"home-{megabytes}", folder / f"{megabytes}.jsonl"
    event = {"hook_event_name": "PreCompact", "session_id": "s", "cwd": str(folder), "transcript_path": str(log)}
    hook = ["ctxkit", "hook", "claude"]
    # A first save that ran out of time would leave its work to the later ones.
    timed(home, ["ctxkit", "config", "set", "hook.timeout_ms", "600000"])
    with log.open("w", buffering=1) as file:
        while file.tell() < megabytes * 1_000_000:
            file.write(turn("s", folder))
        first, later = timed(home, hook, json.dumps(event)), []
        for _ in range(runs):
            file.write(turn("s", folder))
            later.append(timed(home, hook, json.dumps(event)))
    (card,) = (home / "sessions").glob("*.json")
    saved = json.loads(card.read_text())
    if saved["turns"] * (2 + 2 * CALLS_PER_TURN) != log.read_bytes().count(b"\n"):
        sys.exit("the hook did not save every turn")
    read = ["vctx-page", "read", card.stem, "--lines", f"{saved['lines'] - 50}-"]
    return {
        "first_save_ms": round(first, 1),
        "next_turn_ms": round(statistics.median(later), 1),
        "read_50_lines_ms": round(statistics.median(timed(home, read) for _ in range(runs)), 1),
    }


def time_list(folder: Path, runs: int) -> dict[str, float]:
    home, logs = folder / "home-list", folder / "logs"
    logs.mkdir()
    for number in range(SESSIONS):
        (logs / f"{number}.jsonl").write_text(record(str(number), folder, "user", sentence()))
    imports = [timed(home, ["ctxkit", "import", "conversations", str(logs)]) for _ in range(2)]
    listing = statistics.median(timed(home, ["vctx-page", "sessions"]) for _ in range(runs))
    return {"import_ms": round(imports[0]), "second_import_ms": round(imports[1]), "list_ms": round(listing, 1)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        short, long = (time_saves(Path(name), megabytes, runs) for megabytes in (1, 100))
        print(json.dumps({"1 MB": short, "100 MB": long, f"{SESSIONS} sessions": time_list(Path(name), runs)}))
    return int(long["next_turn_ms"] > MAX_GROWTH * short["next_turn_ms"])


if __name__ == "__main__":
    sys.exit(main())
