"""The parts of the browser's wire and types that follow from the headers."""

import json
import re
import textwrap

from headers import ENUMS, STRUCTS, TEXTS, Call, Value, plain_calls

# These differ in a browser, or are not there.
BY_HAND = {"loadSoundFile", "loadSoundData", "loadSoundStream", "reloadSoundPacks", "step",
           "setBlockLookup", "setListenerGain"}


def encoder(kind: str) -> str:
    """The function in values.js or specs.js that writes a struct."""
    name = re.sub(r"std::optional<(\w+)>", r"\1", kind)
    return name[0].lower() + name[1:]


def js_default(value: Value) -> str | None:
    default = value.default
    if default is None or value.type.startswith("std::optional"):
        return None
    if value.type == "Vec3":
        return "{{ x: {}, y: {}, z: {} }}".format(*(re.findall(r"-?[\d.]+", default) or "000"))
    if value.type in TEXTS:
        return "''" if default == "{}" else f"'{json.loads(default)}'"
    if value.type in ENUMS:
        return f"'{default.split('::')[-1]}'"
    return default.removesuffix("F")


def js_pattern(value: Value, local: str) -> str:
    default = js_default(value)
    return local if default is None else f"{local} = {default}"


def js_words(value: Value, local: str, module: str) -> str:
    """What goes on the wire. Each is forced to its type, lest it shift all that follows."""
    kind = value.type
    if kind in TEXTS:
        return f"String({local})"
    if kind == "bool":
        return f"!!{local}"
    if kind in ("int", "float", "double", "SoundHandle"):
        return f"+{local}"
    if kind == "std::optional<double>":
        return f"+({local} ?? 0), {local} != null"
    if kind in ENUMS:
        return f"values.choice({ENUMS[kind]}, {local})"
    return f"...{module if kind in STRUCTS else 'values.'}{encoder(kind)}({local})"


def js_struct(name: str) -> list[str]:
    members = STRUCTS[name]
    given = [f"given.{member.name}" if js_default(member) is None
             else f"given.{member.name} ?? {js_default(member)}" for member in members]
    locals_ = [text if member.type in (*TEXTS, *ENUMS, *STRUCTS, "Vec3") or " " not in text
               else f"({text})" for member, text in zip(members, given)]
    words = [js_words(member, local, "") for member, local in zip(members, locals_)]
    return ["", f"/** @param {{Api.{name}}} given @returns {{Value[]}} */",
            f"export function {encoder(name)}(given) {{", "  return [",
            *(line for word in words for line in wrap(f"{word},", "    ")), "  ];", "}"]


def js_call(call: Call) -> list[str]:
    patterns = ", ".join(js_pattern(each, each.name) for each in call.parameters)
    words = [f"'{call.name}'", *(js_words(each, each.name, "specs.") for each in call.parameters)]
    return wrap(f"{call.name}: ({patterns}) => send({', '.join(words)}),", "    ")


def wrap(code: str, indent: str) -> list[str]:
    return textwrap.wrap(code, 100, initial_indent=indent, subsequent_indent=indent + "  ",
                         break_long_words=False)


def ts_type(kind: str) -> str:
    if kind in ENUMS:
        return " | ".join(f"'{name}'" for name in ENUMS[kind])
    if kind in ("int", "float", "double", "std::optional<double>"):
        return "number"
    if kind in TEXTS:
        return "string"
    return "boolean" if kind == "bool" else re.sub(r"std::optional<(\w+)>", r"\1 | null", kind)


def ts_doc(doc: list[str]) -> list[str]:
    text = " ".join(doc).replace("SoundManager::", "").replace("::", ".")
    return textwrap.wrap(f"/** {text} */", 100, initial_indent="  ",
                         subsequent_indent="   * ") if doc else []


def ts_struct(name: str) -> list[str]:
    lines = ["", f"export interface {name} {{"]
    for member in STRUCTS[name]:
        default = js_default(member)
        told = [] if default in (None, "''", "{}", "false", "0") else [f"Default {default}."]
        optional = "" if member.name == "name" else "?"
        lines += [*ts_doc(member.doc + told), f"  {member.name}{optional}: {ts_type(member.type)};"]
    return [*lines, "}"]


def ts_call(call: Call) -> list[str]:
    listed = ", ".join(f"{each.name}{'?' if each.default else ''}: {ts_type(each.type)}"
                       for each in call.parameters)
    doc = [line.replace("empty", "null") for line in call.doc]
    return [*ts_doc(doc), f"  {call.name}({listed}): void;"]


def wasm_struct(name: str) -> str:
    reads = ", ".join(f"read<{member.type}>(in)" for member in STRUCTS[name])
    return f"\ntemplate <>\n{name} read<{name}>(Reader& in) {{\nreturn {{{reads}}};\n}}"


def regions() -> dict[tuple[str, str], list[str]]:
    calls = plain_calls(BY_HAND)
    return {
        ("src/web/wasm/calls.cpp", "structs"): [wasm_struct(name) for name in STRUCTS],
        ("src/web/wasm/calls.cpp", "calls"):
            [f'{{"{call.name}", call<&Manager::{call.name}>}},' for call in calls],
        ("src/web/module/specs.js", "structs"):
            [line for name in STRUCTS for line in js_struct(name)],
        ("src/web/module/sound_manager.js", "calls"):
            [line for call in calls for line in js_call(call)],
        ("src/web/module/earshot.d.ts", "structs"):
            [line for name in STRUCTS for line in ts_struct(name)],
        ("src/web/module/earshot.d.ts", "calls"):
            [line for call in calls for line in ts_call(call)],
    }
