"""The jobs that an agent's host runs: hooks, and the MCP server."""

import hashlib
import json
import random
from collections.abc import Callable

from .commands import MARKER, TOPICS, folding, new_log
from .home import PATIENCE_SECONDS, Home, Job, Session, json_lines, require

HOSTS = ["claude", "codex", "dsh", "opencode", "pi"]
PROTOCOL = 2
TIME = "2026-01-01T12:00:00Z"
# Paging leaves the last five results alone.
NEW_RESULTS = 7
# By design, a hook waits only a second to add a batch to the dashboard's log.
UNLOGGED_BATCH = "the dashboard will not show this batch"
INITIALIZE = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "soak", "version": "1"}}

Record = dict[str, object]


def plugin_event(home: Home, session: Session, event: Record) -> bytes:
    about = {"id": session.id, "cwd": str(home.folder / "project"), "subagent": False}
    request = {"protocol": PROTOCOL, "timeout_ms": PATIENCE_SECONDS * 1000, "session": about, "event": event}
    return json.dumps(request, separators=(",", ":")).encode()


def hook_event(home: Home, session: Session, name: str, **fields: object) -> bytes:
    about = {"session_id": session.id, "cwd": str(home.folder / "project"), "hook_event_name": name}
    return json.dumps(about | fields).encode()


def require_no_warning(lines: list[bytes]) -> None:
    """A hook reports its failures in its reply, and exits with 0."""
    for reply in map(json.loads, lines):
        warnings = [warning for warning in reply.get("warnings", []) if not warning.startswith(UNLOGGED_BATCH)]
        require(not warnings and not reply.get("failed") and "systemMessage" not in reply, f"a hook warned: {reply}")


def fold(home: Home, rng: random.Random) -> Job:
    """Codex is left out: its hook takes the exit status from a log of its own."""
    host, log = rng.choice([host for host in HOSTS if host != "codex"]), new_log(home, rng)
    session, arguments = home.session(host), {"command": "cargo test"}
    if host == "claude":
        response = {"stdout": log.decode()}
        event = hook_event(home, session, "PostToolUse", tool_name="Bash", tool_input=arguments, tool_response=response)
    else:
        result = {"name": "bash", "arguments": arguments, "text": log.decode(), "is_error": False}
        event = plugin_event(home, session, {"after_tool": result})
    return folding(home, ["ctxkit", "hook", host], event, log)


def prompt_record(host: str, session: Session, cwd: str, text: str) -> Record:
    """As that host writes a prompt in its log."""
    number, blocks = len(session.records), [{"type": "text", "text": text}]
    message = {"role": "user", "content": blocks}
    records: dict[str, Record] = {
        "claude": {"type": "user", "uuid": str(number), "sessionId": session.id, "cwd": cwd, "message": message},
        "codex": {"type": "response_item", "payload": {"type": "message"} | message},
        "dsh": {"type": "user/message", "seq": number, "data": message},
        "opencode": {"info": {"id": str(number), "role": "user"}, "parts": blocks},
        "pi": {"type": "message", "id": str(number), "parentId": None, "message": message},
    }
    return records[host] | {"timestamp": TIME}


def converse(home: Home, rng: random.Random) -> Job:
    return converse_in(rng.choice(HOSTS), home, rng)


def converse_in(host: str, home: Home, rng: random.Random) -> Job:
    """A save that ends acknowledges every prompt so far, also those of saves that were killed."""
    session, cwd = home.session(host), str(home.folder / "project")
    if host == "dsh" and not session.records:
        session.records.append({"type": "session", "id": session.id, "cwd": cwd})
    for _ in range(rng.randint(1, 4)):
        session.prompts.append(home.sentence())
        session.records.append(prompt_record(host, session, cwd, session.prompts[-1]))
    log = home.folder / f"{session.id}.jsonl"
    log.write_bytes(json_lines(session.records))

    def note(lines: list[bytes], finished: bool) -> None:
        require_no_warning(lines)
        if finished:
            session.saved_prompts = len(session.prompts)

    if host == "dsh":
        return Job(["ctxkit", "import", "conversations", "--json", str(log)], b"", note)
    if host in ("claude", "codex"):
        return Job(["ctxkit", "hook", host], hook_event(home, session, "SessionEnd", transcript_path=str(log)), note)
    return Job(["ctxkit", "hook", host], plugin_event(home, session, {"logged": {"records": session.records}}), note)


def page_out(home: Home, rng: random.Random) -> Job:
    """A stub acknowledges the result that it stands for."""
    session = home.session("paging")
    for _ in range(NEW_RESULTS):
        call, text = f"call-{len(session.results)}", (home.sentence() + "\n") * rng.choice([300, 1500])
        session.results[call] = text
        block = {"type": "toolCall", "id": call, "name": "bash", "arguments": {"command": f"./{call}.sh"}}
        session.records.append({"role": "assistant", "content": [block]})
        session.records.append({"role": "toolResult", "toolCallId": call, "content": [{"type": "text", "text": text}]})
    tokens = sum(map(len, session.results.values())) // 4
    situation = {"idle_seconds": 3600, "cache_seconds": 300, "used_tokens": tokens}

    def note(lines: list[bytes], finished: bool) -> None:
        require_no_warning(lines)
        for reply in map(json.loads, lines):
            stubs = {edit["id"]: edit["text"] for edit in reply["edits"] if edit["type"] == "result"}
            require(stubs or len(session.results) < 3 * NEW_RESULTS, f"nothing of {session.id} was paged out")
            for call, stub in stubs.items():
                page = MARKER.findall(stub.encode())[0].decode()
                home.outputs[page] = hashlib.sha256(session.results[call].encode()).hexdigest()

    event: Record = {"history": {"messages": session.records, "situation": situation}}
    return Job(["ctxkit", "hook", "pi"], plugin_event(home, session, event), note)


def call_tools(home: Home, rng: random.Random) -> Job:
    """A fact and a page, over MCP."""
    fact, topic, text = home.sentence(), rng.choice(TOPICS), home.sentence()
    calls = [
        {"name": "jiyi_add", "arguments": {"text": fact, "topic": topic}},
        {"name": "vctx", "arguments": {"operation": "write", "input": {"content": text}}},
    ]
    messages: list[Record] = [
        {"id": "start", "method": "initialize", "params": INITIALIZE},
        {"method": "notifications/initialized"},
    ]
    messages.extend({"id": call["name"], "method": "tools/call", "params": call} for call in calls)
    on_reply: dict[str, Callable[[str], None]] = {
        "jiyi_add": lambda _: home.facts.update({fact: topic}),
        "vctx": lambda result: home.pages.update({json.loads(result)["page"]["id"]: text}),
    }

    def note(lines: list[bytes], finished: bool) -> None:
        require(len(lines) == 1 + len(calls) or not finished, f"the server did not answer: {lines}")
        for reply in map(json.loads, lines[1:]):
            require("result" in reply and not reply["result"].get("isError"), f"a tool failed: {reply}")
            on_reply[reply["id"]](reply["result"]["content"][0]["text"])

    stdin = json_lines([{"jsonrpc": "2.0"} | message for message in messages])
    return Job(["ctxkit", "mcp"], stdin, note, replies=1 + len(calls))
