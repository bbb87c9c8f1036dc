"""Finds the calls of SoundManager that a front end lacks without a stated reason."""

import re
from pathlib import Path

from headers import CALLS, snake_case

NO_FILES = "A page has no folders to list."
FILES_ONLY = "A scene's sounds come from its packs."
NO_CODE = "A scene has no code that could use an answer."
ON_MASTER = 'An event with no "id" and no "bus" does it.'

REASONS: dict[str, dict[str, str]] = {
    "C": {},
    "the browser": {
        "loadSoundStream": "The audio thread cannot call into the page; see loadSoundData.",
        "setBlockLookup": "The audio thread cannot call into the page; see setBlocks.",
        **dict.fromkeys(["addSoundPack", "addSoundPackFolder", "removeSoundPack",
                         "reloadSoundPacks"], NO_FILES),
    },
    "scenes": {
        **dict.fromkeys(["loadSoundFile", "loadSoundData", "loadSoundStream", "loadSoundGraph",
                         "addSoundToGroup", "addSoundPackFolder", "removeSoundPack",
                         "reloadSoundPacks"], FILES_ONLY),
        **dict.fromkeys(["preload", "unload"], "An offline render waits for every load."),
        **dict.fromkeys(["pauseAll", "resumeAll", "stopAll"], ON_MASTER),
        **dict.fromkeys(["audioTime", "stats", "audibleSounds", "soundInfo", "listSounds",
                         "busInfo", "listenerGain", "soundLength", "surroundings"], NO_CODE),
        **dict.fromkeys(["setBlock", "setBlockLookup"], "Its boxes are sent by setBlocks."),
        "step": "The command that plays the scene calls it.",
    },
}


def gaps(root: Path) -> list[str]:
    def read(pattern: str) -> str:
        return "".join(path.read_text(encoding="utf-8") for path in root.glob(pattern))

    c_header = read("include/earshot/earshot*.h")
    types, module = read("src/web/module/earshot.d.ts"), read("src/web/module/sound_manager.js")
    scenes = read("src/cli/scene/*.cpp") + read("src/cli/block_sender.cpp")
    found = []
    for call in CALLS:
        c_name = snake_case(call.name).replace("poll_events", "poll_event")
        has = {
            "C": re.search(rf"\bearshot_(get_)?{c_name}\(", c_header),
            "the browser": f"  {call.name}(" in types and re.search(rf"\b{call.name}[:(]", module),
            "scenes": re.search(rf"(\.|SoundManager::){call.name}\b", scenes),
        }
        found += [f"{call.name} is not in {front_end}: add it, or a reason in coverage.py"
                  for front_end, reasons in REASONS.items()
                  if not has[front_end] and call.name not in reasons]
    return found
