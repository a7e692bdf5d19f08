#!/usr/bin/env python3
"""Runs a command with npm's registry set to one on loopback, which holds only the packages in a folder."""

import argparse
import json
import os
import subprocess
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

bodies: dict[str, bytes] = {}


class Registry(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        body = bodies.get(self.path, b"{}")
        self.send_response(200 if self.path in bodies else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def add(package: Path, address: str) -> None:
    with tarfile.open(package) as contents:
        file = contents.extractfile("package/package.json")
        assert file, f"{package} has no manifest"
        manifest = json.load(file)
    name, version = manifest["name"], manifest["version"]
    manifest["dist"] = {"tarball": f"{address}/{package.name}"}
    listing = {"name": name, "dist-tags": {"latest": version}, "versions": {version: manifest}}
    bodies[f"/{name}"] = json.dumps(listing).encode()
    bodies[f"/{package.name}"] = package.read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        for package in arguments.folder.glob("*.tgz"):
            add(package, address)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return subprocess.call(arguments.command, env=os.environ | {"npm_config_registry": address})


if __name__ == "__main__":
    raise SystemExit(main())
