"""The parts of every front end that follow from the numbers and flags of Config."""

import re
from dataclasses import replace

import browser
from headers import CONFIG, Value

# These have their places in the C struct already. Later fields follow, in the header's order.
PLACED_IN_C = {"sources", "crowd", "max_sounds", "rate_hz", "block_lookups_per_step", "limiter",
               "right_handed", "watch_packs", "cache_mb", "units_per_node", "doppler",
               "speed_of_sound"}
NOT_IN_SCENES = {"watch_packs"}
NOT_IN_BROWSER = {"sources", "rate_hz", "watch_packs"}
BROWSERS_CROWD = Value("int", "crowd", "256", ["Sounds that are mixed at once: 0 to 65,536."])


def range_of(member: Value) -> str:
    """From the end of its comment."""
    match = re.search(r": ([-\d.,e]+) to ([\d.,e]+)\.$", " ".join(member.doc))
    if not match:
        raise ValueError(f'the comment of Config::{member.name} must end like ": 0 to 10."')
    numbers = [float(text.replace(",", "")) for text in match.groups()]
    return ", ".join(str(int(each) if member.type == "int" else each) for each in numbers)


def regions() -> dict[tuple[str, str], list[str]]:
    in_scenes = [member for member in CONFIG if member.name not in NOT_IN_SCENES]
    keys = ", ".join([*(member.name for member in in_scenes), "hrtf", "speakers", "seed"])
    in_browser = [BROWSERS_CROWD if member.name == "crowd" else member
                  for member in CONFIG if member.name not in NOT_IN_BROWSER]
    in_c = [replace(member, type=member.type.replace("int", "int32_t"))
            for member in CONFIG if member.name not in PLACED_IN_C]
    reads = {"int": "whole", "double": "number", "bool": "flag"}
    return {
        ("src/base/config_fields.hpp", "ranges"):
            [f'visit(&Config::{member.name}, "{member.name}", {range_of(member)});'
             for member in CONFIG if member.type != "bool"],
        ("include/earshot/earshot.h", "config"): [f"{each.type} {each.name};" for each in in_c],
        ("src/capi/manager.cpp", "config"):
            [f"to.{member.name} = from.{member.name};" for member in CONFIG],
        ("src/cli/scene/scene.cpp", "config"):
            [f'table.allowKeys("{keys}");',
             *(f'readKey(table, "{member.name}", config.{member.name});'
               for member in in_scenes if member.type == "bool")],
        ("src/web/wasm/exports.cpp", "config"):
            [f"config.{member.name} = in.{reads[member.type]}();" for member in in_browser],
        ("src/web/module/specs.js", "config"): browser.js_fields(in_browser),
        ("src/web/module/earshot.d.ts", "config"): browser.ts_fields(in_browser),
    }
