#!/usr/bin/python3
"""Prints the API's JSON as TypeScript declarations, so that the console is checked against the protos themselves.

usage: scripts/console-types.py >web/console/api-types.d.ts
"""
import re
from pathlib import Path

SCALARS = {"string": "string", "int64": "string", "int32": "number", "float": "number", "bool": "boolean"}
PREFACE = """// Written by scripts/console-types.py.

// A request, which may leave out any field.
type Sent<T> = T extends (infer Entry)[] ? Sent<Entry>[] : T extends object ? {[Name in keyof T]?: Sent<T[Name]>} : T;"""


def declaration(line: str, enums: set[str]) -> str:
    kind, name = line.rsplit(" ", 1)
    name = re.sub(r"_(.)", lambda letter: letter[1].upper(), name)
    if entry := re.fullmatch(r"map<string, (\w+)>", kind):
        return f"{name}: Record<string, {SCALARS[entry[1]]}>"
    single = kind.removeprefix("repeated ")
    if single != kind:
        return f"{name}: {SCALARS.get(single, single)}[]"
    # A reply prints every field but an absent message.
    return f"{name}{'' if kind in SCALARS or kind in enums else '?'}: {SCALARS.get(kind, kind)}"


def print_service(service: str) -> None:
    folder = Path(__file__).resolve().parents[1] / "proto/lairkeep" / service / "v1"
    text = re.sub(r"//.*", "", "".join(path.read_text() for path in sorted(folder.glob("*.proto"))))
    enums = set(re.findall(r"^enum (\w+)", text, re.M))
    print(f"declare namespace {service.title()} {{")
    for name, body in re.findall(r"^(?:message|enum) (\w+) \{(.*?)\}", text, re.M | re.S):
        lines = re.findall(r"^ +(\S.*) = \d+", body, re.M)
        if name in enums:
            print(f"  type {name} = {' | '.join(map(repr, lines))};")
        else:
            print(f"  interface {name} {{{'; '.join(declaration(line, enums) for line in lines)}}}")
    print("  interface Methods {")
    for name, request, response in re.findall(r"rpc (\w+)\((\w+)\) returns \((\w+)\)", text):
        print(f"    {name}: {{request: {request}; response: {response}}};")
    print("  }\n}")


if __name__ == "__main__":
    print(PREFACE)
    print_service("inventory")
    print_service("combat")
