"""The questions of the C interface, and the structs and enums of their answers."""

from headers import ANSWER_ENUMS, ANSWERS, Call, Value, questions, snake_case, unwrapped
from native import c_arguments

# A struct only grows, so these fields come first. The rest follow, in the header's order.
FIRST_FIELDS = {
    "SoundInfo": ["state", "gain", "pitch", "position_seconds", "file"],
    "BusInfo": ["gain", "muted", "paused", "acoustics"],
    "Stats": ["sources", "crowd", "virtualized", "audio_bytes", "underruns", "dropped_events",
              "tick_seconds"],
}
PLAIN_TYPES = {"std::size_t": "uint64_t", "std::uint64_t": "uint64_t"}


def c_type(kind: str) -> str:
    return "earshot" + snake_case(kind) if kind[0].isupper() else PLAIN_TYPES.get(kind, kind)


def c_enum(name: str) -> str:
    prefix = "" if name == "SoundState" else snake_case(name)
    listed = ", ".join(f"earshot{prefix}_{each.replace('virtualized', 'virtual')}".upper()
                       for each in ANSWER_ENUMS[name])
    return f"/// As `earshot::{name}`.\nenum {{ {listed} }};"


def c_fields(member: Value) -> list[tuple[str, str]]:
    """The declaration and the value of each C field that stands for one of `answer`."""
    kind, name = member.type, member.name
    value = f"answer.{name}"
    if kind == "SoundHandle":
        return [("earshot_sound sound", f"{value}.id")]
    if kind == "std::string":
        return [(f"const char* {name}", f"{value}.c_str()")]
    if kind == "std::optional<double>":
        return [(f"double {name}", f"{value}.value_or(-1)")]
    if kind == "std::optional<Vec3>":
        return [(f"earshot_vec3 {name}", f"viewOf({value}.value_or(Vec3{{}}))"),
                (f"bool has_{name}", f"{value}.has_value()")]
    if kind in ANSWER_ENUMS:
        return [(f"int32_t {name}", f"static_cast<int32_t>({value})")]
    return [(f"{c_type(kind)} {name}", f"viewOf({value})" if kind[0].isupper() else value)]


def ordered(name: str) -> list[Value]:
    first = FIRST_FIELDS.get(name, [])
    return sorted(ANSWERS[name],
                  key=lambda each: first.index(each.name) if each.name in first else len(first))


def c_struct(name: str) -> list[str]:
    lines = ["", f"/// As `earshot::{name}`.", f"typedef struct {c_type(name)} {{", "size_t size;"]
    for member in ordered(name):
        lines += [f"{declaration};" for declaration, _ in c_fields(member)]
    return [*lines, f"}} {c_type(name)};"]


def c_view(name: str) -> str:
    values = ", ".join(value for member in ordered(name) for _, value in c_fields(member))
    return (f"\n{c_type(name)} viewOf(const {name}& answer) {{\n"
            f"return {{sizeof({c_type(name)}), {values}}};\n}}")


def c_question(call: Call) -> tuple[list[str], str]:
    """Its declaration and its definition."""
    wrapper, kind = unwrapped(call.result)
    parameters, expressions = c_arguments(call.parameters)
    is_list = wrapper == "vector"
    callback = f"{c_type(kind)}_callback"
    parameters += [f"{callback} each", "void* user"] if is_list else [f"{c_type(kind)}* out"]
    verb = "" if is_list or call.name == "audioTime" else "get_"
    signature = (f"earshot_status earshot_{verb}{snake_case(call.name)}"
                 f"(earshot_manager* manager, {', '.join(parameters)})")
    typedef = f"typedef void (*{callback})(void* user, const {c_type(kind)}* entry);"
    answer = f"soundOf(manager).{call.name}({expressions}), {'each, user' if is_list else 'out'}"
    return ([*([typedef] if is_list else []), *(f"/// {text}" for text in call.doc),
             f"EARSHOT_API {signature};"],
            f"\n{signature} {{\nreturn guarded([&] {{ return give({answer}); }});\n}}")


def regions() -> dict[tuple[str, str], list[str]]:
    functions = [c_question(call) for call in questions(set())]
    return {
        ("include/earshot/earshot_insight.h", "answers"):
            [*map(c_enum, ANSWER_ENUMS), *(line for name in ANSWERS for line in c_struct(name))],
        ("include/earshot/earshot_insight.h", "questions"):
            [line for declaration, _ in functions for line in declaration],
        ("src/capi/questions.cpp", "answers"): [c_view(name) for name in ANSWERS],
        ("src/capi/questions.cpp", "questions"): [definition for _, definition in functions],
    }
