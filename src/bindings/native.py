"""The parts of the C interface, the engine and the scene reader that follow from the headers."""

from headers import ENUMS, SPEC, STRUCTS, TEXTS, Call, Value, plain_calls, snake_case

# These take a path, an array, a callback or an optional struct.
C_BY_HAND = {"loadSoundFile", "loadSoundData", "loadSoundStream", "reloadSoundPacks", "step",
             "setMaterials", "setBlocks", "setBlockLookup", "setSoundOcclusion", "setReverb"}
# earshot_spec_set_attenuation takes this many fields. Each later one has a setter of its own.
CURVE_FIELDS = 5


def c_argument(value: Value) -> tuple[list[str], str]:
    """The C parameters that stand for a value, and the C++ expression that gathers them."""
    kind, name = value.type, value.name
    if kind in TEXTS:
        text = f'text({name}, "{name}")'
        return [f"const char* {name}"], text if kind.endswith("view") else f"std::string({text})"
    if kind == "SoundHandle":
        return [f"earshot_sound {name}"], f"{{{name}}}"
    if kind == "Vec3":
        vector = f"vectorOrZero({name})" if name == "velocity" else f'vector({name}, "{name}")'
        return [f"const earshot_vec3* {name}"], vector
    if kind == "BlockPos":
        return [f"const earshot_block_pos* {name}"], f'blockPos({name}, "{name}")'
    if kind == "Cone":
        return [f"const earshot_cone* {name}"], f"toCone({name})"
    if kind == "std::optional<double>":
        return [f"const double* {name}"], f"ifGiven({name})"
    if kind in ENUMS:
        return [f"int32_t {name}"], f'enumerator({name}, {kind}::{ENUMS[kind][-1]}, "{name}")'
    if kind in STRUCTS:
        parameters, expressions = c_arguments(STRUCTS[kind])
        return parameters, f"{{{expressions}}}"
    scalars = {"int": "int32_t", "float": "float", "double": "double", "bool": "bool",
               "BlockId": "uint8_t"}
    return [f"{scalars[kind]} {name}"], name


def c_arguments(values: list[Value]) -> tuple[list[str], str]:
    parts = [c_argument(value) for value in values]
    return [each for part in parts for each in part[0]], ", ".join(part[1] for part in parts)


def c_setter(member: Value) -> tuple[str, list[str], str]:
    """A C function's signature, its comment and the statement that it guards."""
    parameters, expression = c_argument(member)
    return (f"earshot_spec_set_{member.name}({', '.join(['earshot_spec* spec', *parameters])})",
            member.doc, f'need(spec, "spec").{member.name} = {expression};')


def c_curve_setters() -> list[tuple[str, list[str], str]]:
    fields = STRUCTS["Attenuation"]
    groups = [("", fields[:CURVE_FIELDS]),
              *((f"_{each.name}", [each]) for each in fields[CURVE_FIELDS:])]
    return [(f"earshot_spec_set_attenuation{suffix}(earshot_spec* spec, "
             f"{', '.join(c_arguments(group)[0])})", group[0].doc,
             'Attenuation& curve = need(spec, "spec").attenuation;'
             + "".join(f"curve.{each.name} = {c_argument(each)[1]};" for each in group))
            for suffix, group in groups]


def c_call(call: Call) -> tuple[str, list[str], str]:
    parameters, expressions = c_arguments(call.parameters)
    listed = ", ".join(["earshot_manager* manager", *parameters])
    return (f"earshot_{snake_case(call.name)}({listed})", call.doc,
            f"soundOf(manager).{call.name}({expressions});")


def c_declarations(functions: list[tuple[str, list[str], str]]) -> list[str]:
    return [line for signature, doc, _ in functions
            for line in [*(f"/// {text}" for text in doc),
                         f"EARSHOT_API earshot_status {signature};"]]


def c_definitions(functions: list[tuple[str, list[str], str]]) -> list[str]:
    return [f"\nearshot_status {signature} {{\nreturn guarded([&] {{ {statement} }});\n}}"
            for signature, _, statement in functions]


def spec_values() -> list[str]:
    members = [member for member in SPEC if member.type not in TEXTS]
    copies = ", ".join(f"spec.{member.name}" for member in members)
    return [*(f"{each.type} {each.name} = {each.default};" for each in members), "",
            f"static SpecValues of(const SoundSpec& spec) {{ return {{{copies}}}; }}"]


def regions() -> dict[tuple[str, str], list[str]]:
    setters = [c_setter(member) for member in SPEC if member.type != "Attenuation"]
    setters += c_curve_setters()
    calls = [c_call(call) for call in plain_calls(C_BY_HAND)]
    keys = [member.name for member in SPEC if member.name != "name"]
    return {
        ("include/earshot/earshot.h", "setters"): c_declarations(setters),
        ("include/earshot/earshot.h", "calls"): c_declarations(calls),
        ("src/capi/spec.cpp", "setters"): c_definitions(setters),
        ("src/capi/calls.cpp", "calls"): c_definitions(calls),
        ("src/engine/spec_values.hpp", "fields"): spec_values(),
        ("src/cli/scene/values.hpp", "keys"):
            [f'inline constexpr std::string_view kSpecKeys = "sound, {", ".join(keys)}";'],
        ("src/cli/scene/values.cpp", "fields"):
            [f'readKey(event, "{key}", spec.{key});' for key in keys],
    }
