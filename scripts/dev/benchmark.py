#!/usr/bin/env python3
"""Time every everyday command, hook and view, on a usual store and on one ten times its size.

It takes ctxkit's commands from PATH, so put a release build there, and keep the machine quiet. The dashboard's views
need Chromium and `npm ci`. It prints a Markdown table of median times, of whole processes where nothing else is said.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from soaking.hosts import PROTOCOL
from timing.finder import time_finder
from timing.store import Log, Size, Store

LARGER = 10
VIEWS_SCRIPT = Path(__file__).parent / "timing/views.mjs"

# A command and its stdin. It is made anew for each run, so that no run finds its work done.
Job = Callable[[], tuple[list[str], str]]


def command(*argv: str, stdin: Callable[[], str] = str) -> Job:
    return lambda: (list(argv), stdin())


def commands(store: Store, conversation: str, older: list[str]) -> dict[str, Job]:
    language = store.language
    output = json.loads(store.run(["rtk-compress", "--json"], json.dumps({"output": language.test_run(1000)})))["page"]

    def search(*argv: str) -> Job:
        return lambda: ([*argv, language.phrase(2), language.words[0]], "")

    def dream() -> tuple[list[str], str]:
        store.run(["jiyi-index", "add", language.phrase(12)])
        return ["jiyi-index", "dream"], ""

    return {
        "`cat`, for comparison": command("cat"),
        "`rtk-rewrite`": command("rtk-rewrite", "cd app && cargo test"),
        "`rtk-compress`, a small output": command("rtk-compress", stdin=lambda: "README.md\nsrc\n"),
        "`rtk-compress`, a test run of 30 KB": command("rtk-compress", stdin=lambda: language.test_run(1000)),
        "`vctx-page read`, a fold": command("vctx-page", "read", output, "--lines", "5-400"),
        "`vctx-page read --talk`, 10,000 lines": command("vctx-page", "read", conversation, "--talk"),
        "`vctx-page read --brief`, the same": command("vctx-page", "read", conversation, "--brief"),
        "`vctx-page sessions`": command("vctx-page", "sessions"),
        "`ctxkit resume --print`": command("ctxkit", "resume", "--print"),
        "`ctxkit search`": search("ctxkit", "search"),
        "`ctxkit search --file`": command("ctxkit", "search", "--file", "src/file_7.rs"),
        "`vctx-page search`": search("vctx-page", "search"),
        "`jiyi-index search`": search("jiyi-index", "search"),
        "`vctx-page write`": command("vctx-page", "write", stdin=lambda: language.phrase(80)),
        "`jiyi-extract`": command("jiyi-extract", "--offline", stdin=lambda: "Remember: we use pnpm here."),
        "`jiyi-index add`": command("jiyi-index", "add", stdin=lambda: language.phrase(12)),
        "`jiyi-index show`": command("jiyi-index", "show"),
        "`jiyi-index dream`": dream,
        "`ctxkit stats`": command("ctxkit", "stats"),
        "`ctxkit doctor`": command("ctxkit", "doctor"),
        "`ctxkit import conversations`, nothing new": command("ctxkit", "import", "conversations"),
        "`vctx-page delete`, a conversation": lambda: (["vctx-page", "delete", older.pop()], ""),
    }


def step_of_pi(store: Store) -> str:
    """The event of a usual step: as the plugin does, it has the stubs of the step before in place."""
    results = {str(number): store.language.file_part() for number in range(200)}

    def event() -> str:
        messages: list[dict[str, object]] = []
        for call, text in results.items():
            block = {"type": "toolCall", "id": call, "name": "read", "arguments": {"path": f"{call}.rs"}}
            messages.append({"role": "assistant", "content": [block]})
            messages.append({"role": "toolResult", "toolCallId": call, "content": [{"type": "text", "text": text}]})
        step = {"history": {"messages": messages, "situation": {"idle_seconds": 1, "used_tokens": 100_000}}}
        session = {"id": "pi", "cwd": str(store.project), "subagent": False}
        return json.dumps({"protocol": PROTOCOL, "timeout_ms": 10_000, "session": session, "event": step})

    edits = json.loads(store.run(["ctxkit", "hook", "pi"], event()))["edits"]
    results.update({edit["id"]: edit["text"] for edit in edits})
    return event()


def hooks(store: Store, log: Log) -> dict[str, Job]:
    language = store.language

    def claude(name: str, fields: Callable[[], dict[str, object]]) -> Job:
        about = {"session_id": log.session, "cwd": str(store.project), "transcript_path": str(log.path)}
        return command(
            "ctxkit", "hook", "claude", stdin=lambda: json.dumps(about | {"hook_event_name": name} | fields())
        )

    def test_run() -> dict[str, object]:
        response = {"stdout": language.test_run(700)}
        return {"tool_name": "Bash", "tool_input": {"command": "cargo test"}, "tool_response": response}

    def new_turn() -> dict[str, object]:
        log.add_turns(1)
        return {}

    step = step_of_pi(store)
    return {
        "Hook: a session starts": claude("SessionStart", lambda: {"source": "startup"}),
        "Hook: a prompt": claude("UserPromptSubmit", lambda: {"prompt": language.phrase(25)}),
        "Hook: a test run is folded": claude("PostToolUse", test_run),
        "Hook: a turn is saved": claude("Stop", new_turn),
        "Hook: after a summary": claude("SessionStart", lambda: {"source": "compact"}),
        "Hook: a step of pi, after 200 calls": command("ctxkit", "hook", "pi", stdin=lambda: step),
    }


def time_views(store: Store, session: str, query: str) -> dict[str, float]:
    argv = ["ctxkit", "dashboard"]
    with subprocess.Popen(
        argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=store.project, env=store.env, text=True
    ) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            printed = subprocess.check_output(["node", VIEWS_SCRIPT, address, session, query])
        finally:
            server.terminate()
    times: dict[str, float] = json.loads(printed)
    return times


def measure(folder: Path, size: Size, runs: int) -> dict[str, float]:
    store = Store(folder)
    logs = store.write_logs(size.conversations)
    store.add_the_rest(size)
    query = " ".join(word for word in store.language.words[:40:10] if word.isascii())
    times = {
        "`ctxkit import conversations`, once": store.milliseconds(["ctxkit", "import", "conversations"]),
        "The rest of the first indexing": store.milliseconds(["ctxkit", "search", "--wait", query]),
        "`ctxkit replay`, once": store.milliseconds(["ctxkit", "replay"]),
    }
    sessions = map(json.loads, store.run(["vctx-page", "--json", "sessions"]).splitlines())
    conversation, *older = [session["conversation"] for session in sessions if session["conversation"]]
    times |= {f"Finder: {name.lower()}": taken for name, taken in time_finder(store, query).items()}
    times |= {f"View: {name}": taken for name, taken in time_views(store, logs[-1].session, query).items()}
    for name, job in (commands(store, conversation, older) | hooks(store, logs[-1])).items():
        times[name] = statistics.median(store.milliseconds(*job()) for _ in range(runs))
    # The background indexer must be done before the folder is removed.
    store.run(["ctxkit", "search", "--wait", query])
    return times


def readable(milliseconds: float) -> str:
    return f"{milliseconds:.0f} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11, help="how often each command is timed")
    parser.add_argument("--dir", type=Path, help="work in this new folder, and leave the stores there")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.dir or Path(scratch)).resolve()
        usual = measure(folder / "usual", Size(), args.runs)
        large = measure(folder / "large", Size().times(LARGER), args.runs)
    print("| Job | Usual store | Ten times the size |\n| --- | --- | --- |")
    for name, taken in usual.items():
        print(f"| {name} | {readable(taken)} | {readable(large[name])} |")


if __name__ == "__main__":
    main()
