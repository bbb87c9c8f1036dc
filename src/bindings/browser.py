"""The parts of the browser's wire and types that follow from the headers."""

import json
import re
import textwrap

from headers import (ANSWER_ENUMS, ANSWERS, ENUMS, STRUCTS, TEXTS, Call, Value, plain_calls,
                     questions, unwrapped)

# These differ in a browser, or are not there.
BY_HAND = {"loadSoundFile", "loadSoundData", "loadSoundStream", "reloadSoundPacks", "step",
           "setMaterials", "setBlocks", "setBlockLookup", "setListenerGain", "listenerGain",
           "soundLength", "stats"}
NUMBERS = ("int", "float", "double", "std::size_t", "std::uint64_t")


def encoder(kind: str) -> str:
    """The function that writes or reads a type, in values.js, specs.js or answers.js."""
    name = unwrapped(kind)[1]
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
    if kind in ("int", "float", "double", "SoundHandle", "BlockId"):
        return f"+{local}"
    if kind == "BlockPos":
        return f"...values.vec3({local})"
    if kind == "std::optional<double>":
        return f"+({local} ?? 0), {local} != null"
    if kind in ENUMS:
        return f"values.choice({ENUMS[kind]}, {local})"
    return f"...{module if kind in STRUCTS else 'values.'}{encoder(kind)}({local})"


def js_fields(members: list[Value]) -> list[str]:
    given = [f"given.{member.name}" if js_default(member) is None
             else f"given.{member.name} ?? {js_default(member)}" for member in members]
    locals_ = [text if member.type in (*TEXTS, *ENUMS, *STRUCTS, "Vec3") or " " not in text
               else f"({text})" for member, text in zip(members, given)]
    words = [js_words(member, local, "") for member, local in zip(members, locals_)]
    return [line for word in words for line in wrap(f"{word},", "    ")]


def js_struct(name: str) -> list[str]:
    return ["", f"/** @param {{Api.{name}}} given @returns {{Value[]}} */",
            f"export function {encoder(name)}(given) {{", "  return [", *js_fields(STRUCTS[name]),
            "  ];", "}"]


def js_read(kind: str, module: str) -> str:
    wrapper, inner = unwrapped(kind)
    if wrapper:
        return f"from.{wrapper.replace('vector', 'list')}(() => {js_read(inner, module)})"
    if kind in (*NUMBERS, "SoundHandle"):
        return "from.number()"
    plain = {"bool": "from.flag()", "std::string": "from.text()"}
    return plain.get(kind, f"{module}{encoder(kind)}(from)")


def js_enum_reader(name: str) -> list[str]:
    return ["", "/** @param {Reader} from */", f"const {encoder(name)} = (from) => "
            "/** @type {const} */ (", *wrap(f"{ANSWER_ENUMS[name]}", "  "), ")[from.number()];"]


def js_reader(name: str) -> list[str]:
    return ["", "/** @param {Reader} from */", f"export const {encoder(name)} = (from) => ({{",
            *(f"  {each.name}: {js_read(each.type, '')}," for each in ANSWERS[name]), "});"]


def js_call(call: Call) -> list[str]:
    patterns = ", ".join(js_pattern(each, each.name) for each in call.parameters)
    words = [js_words(each, each.name, "specs.") for each in call.parameters]
    name = f"'{call.name}'"
    action = (f"link.ask({name}, [{', '.join(words)}], (from)\xa0=> "
              + js_read(call.result, "answers.").replace(" ", "\xa0") + ")"
              if call.is_const else f"send({', '.join([name, *words])})")
    return [line.replace("\xa0", " ")
            for line in wrap(f"{call.name}: ({patterns}) => {action},", "    ")]


def wrap(code: str, indent: str) -> list[str]:
    return textwrap.wrap(code, 100, initial_indent=indent, subsequent_indent=indent + "  ",
                         break_long_words=False)


def ts_type(kind: str) -> str:
    wrapper, inner = unwrapped(kind)
    if wrapper:
        return ts_type(inner) + ("[]" if wrapper == "vector" else " | null")
    if names := (ENUMS | ANSWER_ENUMS).get(kind):
        return " | ".join(f"'{name}'" for name in names)
    if kind in NUMBERS:
        return "number"
    if kind in TEXTS:
        return "string"
    return {"bool": "boolean", "BlockId": "number", "BlockPos": "Vec3"}.get(kind, kind)


def ts_doc(doc: list[str]) -> list[str]:
    text = " ".join(doc).replace("SoundManager::", "").replace("::", ".")
    text = re.sub(r"\b[Ee]mpty(?= if| without| returns)", "`null`", text)
    return textwrap.wrap(f"/** {text} */", 100, initial_indent="  ",
                         subsequent_indent="   * ") if doc else []


def ts_fields(members: list[Value]) -> list[str]:
    lines = []
    for member in members:
        default = js_default(member)
        told = [] if default in (None, "''", "{}", "false", "0") else [f"Default {default}."]
        optional = "" if member.name == "name" else "?"
        lines += [*ts_doc(member.doc + told), f"  {member.name}{optional}: {ts_type(member.type)};"]
    return lines


def ts_struct(name: str) -> list[str]:
    return ["", f"export interface {name} {{", *ts_fields(STRUCTS[name]), "}"]


def ts_whole(kind: str) -> str:
    """In an answer, no field is left out."""
    return f"Required<{kind}>" if kind in ("Reverb", "Occlusion") else ts_type(kind)


def ts_answer(name: str) -> list[str]:
    lines = [line for member in ANSWERS[name]
             for line in [*ts_doc(member.doc),
                          *wrap(f"{member.name}: {ts_whole(member.type)};", "  ")]]
    return ["", f"export interface {name} {{", *lines, "}"]


def ts_call(call: Call) -> list[str]:
    listed = ", ".join(f"{each.name}{'?' if each.default else ''}: {ts_type(each.type)}"
                       for each in call.parameters)
    result = f"Promise<{ts_type(call.result)}>" if call.is_const else "void"
    return [*ts_doc(call.doc), f"  {call.name}({listed}): {result};"]


def wasm_struct(name: str) -> str:
    reads = ", ".join(f"read<{member.type}>(in)" for member in STRUCTS[name])
    return f"\ntemplate <>\n{name} read<{name}>(Reader& in) {{\nreturn {{{reads}}};\n}}"


def wasm_answer(name: str) -> str:
    writes = "".join(f"write(out, answer.{member.name});\n" for member in ANSWERS[name])
    return f"\ntemplate <>\nvoid write(Writer& out, const {name}& answer) {{\n{writes}}}"


def regions() -> dict[tuple[str, str], list[str]]:
    calls = plain_calls(BY_HAND) + questions(BY_HAND)
    return {
        ("src/web/wasm/calls.cpp", "answers"): [wasm_answer(name) for name in ANSWERS],
        ("src/web/module/answers.js", "answers"):
            [*(line for name in ANSWER_ENUMS for line in js_enum_reader(name)),
             *(line for name in ANSWERS for line in js_reader(name))],
        ("src/web/module/earshot.d.ts", "answers"):
            [line for name in ANSWERS for line in ts_answer(name)],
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
