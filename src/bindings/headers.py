"""Reads the calls and fields that the public headers describe."""

import re
from dataclasses import dataclass, field
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include/earshot"


@dataclass
class Value:
    """A field or a parameter. Its type has no `const` and no `&`."""
    type: str
    name: str
    default: str | None = None
    doc: list[str] = field(default_factory=list)


@dataclass
class Call:
    result: str
    name: str
    parameters: list[Value]
    doc: list[str]
    is_const: bool


def declarations(body: str) -> list[tuple[str, list[str]]]:
    """Each declaration on one line, with the lines of its doc comment."""
    found = []
    code = ""
    doc: list[str] = []
    for line in body.splitlines():
        text, _, comment = line.partition("//")
        code += " " + text.strip()
        if comment.startswith("/"):
            doc.append(comment.lstrip("/<").strip())
        if code.endswith((";", "}")):
            found.append((code.strip(), doc))
            code, doc = "", []
    return found


def value(text: str, doc: list[str]) -> Value:
    declaration = r"(?:const )?(std::span<.+>|\S+?)&? (\w+)(?: = (.+)|(\{.*\}))?"
    match = re.fullmatch(declaration, text.strip())
    if not match:
        raise ValueError(f"cannot read the declaration {text!r}")
    return Value(match[1], match[2], match[3] or match[4], doc)


def read_structs(header: str) -> tuple[dict[str, list[Value]], dict[str, list[str]]]:
    """A header's structs, and the enumerators of its enums."""
    text = (HEADERS / header).read_text(encoding="utf-8")
    structs: dict[str, list[Value]] = {}
    enums = {name: listed.replace(",", " ").split()
             for name, listed in re.findall(r"^enum class (\w+) .*?\{(.*?)\};",
                                            re.sub("//.*", "", text), re.M | re.S)}
    for name, body in re.findall(r"^struct (\w+) \{\n(.*?)^\};", text, re.M | re.S):
        structs[name] = []
        for code, doc in declarations(body):
            if enum := re.fullmatch(r"enum class (\w+) .*\{(.*)\};", code):
                enums[f"{name}::{enum[1]}"] = enum[2].replace(",", " ").split()
            elif not code.startswith(("friend", "std::function")):
                member = value(code[:-1], doc)
                if f"{name}::{member.type}" in enums:
                    member.type = f"{name}::{member.type}"
                structs[name].append(member)
    return structs, enums


def read_calls() -> list[Call]:
    """The public calls of SoundManager. Of overloads, the first."""
    text = (HEADERS / "sound_manager.hpp").read_text(encoding="utf-8")
    body = text[text.index("~SoundManager();"):text.index("protected:")]
    calls: dict[str, Call] = {}
    for code, doc in declarations(body)[1:]:
        match = re.match(r"(?:\[\[nodiscard\]\] )?(\S+) (\w+)\((.*?)\)", code)
        if not match:
            raise ValueError(f"cannot read the declaration {code!r}")
        parameters = [value(part, []) for part in match[3].split(",") if part]
        call = Call(match[1], match[2], parameters, doc, code.endswith("const;"))
        calls.setdefault(call.name, call)
    return list(calls.values())


STRUCTS, ENUMS = read_structs("sound_spec.hpp")
ANSWERS, ANSWER_ENUMS = read_structs("insight.hpp")
# Its numbers and flags. Each front end has its own way with the rest.
CONFIG = [member for member in read_structs("config.hpp")[0]["Config"]
          if member.type in ("int", "double", "bool")]
SPEC = STRUCTS["SoundSpec"]
CALLS = read_calls()
TEXTS = ("std::string", "std::string_view")


def snake_case(name: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def unwrapped(kind: str) -> tuple[str, str]:
    """("optional", "Vec3") for `std::optional<Vec3>`, and ("", "Vec3") for `Vec3`."""
    match = re.fullmatch(r"std::(optional|vector)<(.+)>", kind)
    return (match[1], match[2]) if match else ("", kind)


def questions(by_hand: set[str]) -> list[Call]:
    """The calls that change nothing, and return an answer."""
    return [call for call in CALLS if call.is_const and call.name not in by_hand]


def plain_calls(by_hand: set[str]) -> list[Call]:
    """The calls that only pass their arguments on."""
    return [call for call in CALLS if call.result == "void" and call.name not in by_hand]
