#!/usr/bin/python3
"""Checks what each folder includes, and that each source file of the product compiles outside its unity build.

usage: scripts/check-includes.py [GENERATED]   With the folder of the generated code, it also compiles.
"""
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

INVENTORY_PURE = "inventory/rules inventory/content inventory/conditions inventory/economy"
COMBAT_PURE = "combat/tree combat/sim combat/content combat/frames"
COMMON_PURE = "common/base common/loot common/text common/yaml"

# What each folder may include besides itself and the API's protos. The longest match counts.
MAY_INCLUDE = {
    "common/base": "",
    "common/text": "common/base",
    "common/yaml": "common/base common/text",
    "common/loot": "common/yaml",
    "common": "common",
    "common/dispatch": "common/api common/auth common/base common/channel/endpoint.h common/postgres common/telemetry",
    **dict.fromkeys(INVENTORY_PURE.split(), f"{INVENTORY_PURE} {COMMON_PURE}"),
    "inventory": "common",
    **dict.fromkeys(COMBAT_PURE.split(), f"{COMBAT_PURE} {COMMON_PURE}"),
    "combat": "common",
    "client": "common/api common/base common/channel inventory/rules",
    "tools": "client combat common inventory",
}
# What these folders must not reach, even through other headers.
NEVER_REACHES = {
    f"{INVENTORY_PURE} {COMBAT_PURE}": r"grpc|pqxx|libpq|^(thread|mutex|chrono|ctime|future)$|/clock\.h$",
    "common/dispatch inventory/store inventory/feed inventory/live inventory/rpc combat/store": r"^grpc|\.grpc\.pb\.h$",
}

# Slow to parse. Files that reach the same ones of these share a precompiled header.
HEAVY = """absl/status/statusor.h google/protobuf/message.h grpcpp/grpcpp.h CLI/CLI.hpp common/postgres/connection.h
    lairkeep/inventory/v1/inventory.pb.h lairkeep/inventory/v1/inventory_service.pb.h lairkeep/combat/v1/encounter.pb.h
    lairkeep/combat/v1/combat_service.pb.h""".split()
LEAST_FILES_TO_PRECOMPILE = 4


def within(name: str, folders: str) -> bool:
    return any(name == folder or name.startswith(folder + "/") for folder in folders.split())


class Sources:
    """The project's files, by the names that they are included under."""

    def __init__(self, generated: list[str]) -> None:
        self.roots = ["services", ".", *generated]
        self.includes = cache(self._includes)

    def _includes(self, name: str) -> list[str]:
        paths = [path for root in self.roots if (path := Path(root, name)).is_file()]
        return re.findall(r'^#include ["<](.+?)[">]', paths[0].read_text(), re.M) if paths else []

    def reached(self, name: str) -> set[str]:
        found: set[str] = set()
        queue = [name]
        while queue:
            new = set(self.includes(queue.pop())) - found
            found |= new
            queue += new
        return found


def graph_faults(sources: Sources, name: str) -> list[str]:
    folder = max((folder for folder in MAY_INCLUDE if within(name, folder)), key=len, default="")
    if not folder:
        return [f"{name} is in no folder of MAY_INCLUDE"]
    ours = [other for other in sources.includes(name) if within(other, "tests " + " ".join(MAY_INCLUDE))]
    faults = [f"{name} may not include {other}" for other in ours if not within(other, f"{folder} {MAY_INCLUDE[folder]}")]
    for folders, banned in NEVER_REACHES.items():
        if within(name, folders):
            faults += [f"{name} may not reach {other}" for other in sorted(sources.reached(name)) if re.search(banned, other)]
    return faults


def shared_headers(reached: list[set[str]]) -> list[set[str]]:
    """For each large group of like files, what they all include. So precompiling it hides no missing include."""
    groups: dict[frozenset[str], list[set[str]]] = {}
    for names in reached:
        groups.setdefault(frozenset(names.intersection(HEAVY)), []).append(names)
    shared = (set.intersection(*group) for group in groups.values() if len(group) >= LEAST_FILES_TO_PRECOMPILE)
    return [{name for name in names if not name.endswith(".inc")} for names in shared]


def compile_faults(sources: Sources, paths: list[str]) -> list[str]:
    libraries = subprocess.check_output(["pkg-config", "--cflags", "libpq"], text=True).split()
    command = ["clang++-19", "-std=c++20", "-w", '-DLAIRKEEP_VERSION=""', *(f"-I{root}" for root in sources.roots), *libraries]
    shared = shared_headers([sources.reached(path) for path in paths])
    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(os.cpu_count()) as pool:

        def precompile(index: int) -> None:
            header = Path(work, f"{index}.h")
            header.write_text("".join(f"#include <{name}>\n" for name in sorted(shared[index])))
            subprocess.run([*command, "-xc++-header", "-fpch-instantiate-templates", header, "-o", f"{header}.pch"], check=True)

        def faults_of(path: str) -> str:
            best = max(filter(sources.reached(path).issuperset, shared), key=len, default=None)
            options = ["-include-pch", f"{work}/{shared.index(best)}.h.pch"] if best else []
            result = subprocess.run([*command, *options, "-fsyntax-only", "-ferror-limit=3", path], capture_output=True, text=True)
            return f"{path} does not compile by itself:\n{result.stderr}" if result.returncode else ""

        list(pool.map(precompile, range(len(shared))))
        return [fault for fault in pool.map(faults_of, paths) if fault]


def main() -> None:
    sources = Sources([os.path.abspath(folder) for folder in sys.argv[1:]])
    os.chdir(Path(__file__).resolve().parent.parent)
    found = (path for top in ("services", "client", "tools") for path in Path(top).rglob("*"))
    paths = sorted(str(path) for path in found if path.suffix in (".h", ".cc"))
    faults = [fault for path in paths for fault in graph_faults(sources, path.removeprefix("services/"))]
    if sys.argv[1:]:
        faults += compile_faults(sources, [path for path in paths if path.endswith(".cc")])
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
