"""Checks what no compiler does: the layers, file sizes and the docs' code."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["base", "decode", "space", "synth", "library", "render", "engine",
          "manager"]
MAX_LINES = 450


def sources(folder: str) -> list[Path]:
    return sorted(file for file in Path(folder).rglob("*")
                  if file.suffix in {".c", ".cpp", ".h", ".hpp"}
                  and "node_modules" not in file.parts)


def allowed_folders(file: Path) -> set[str]:
    if file.parts[0] == "include":
        return {"earshot"}
    own = file.parts[1]
    if own in LAYERS:
        return {"earshot", *LAYERS[:LAYERS.index(own) + 1]}
    if file.parts[1:3] == ("web", "wasm"):  # It is a manager of its own.
        return {"earshot", *LAYERS, own}
    if file.name == "bake_command.cpp":  # It runs a graph without a manager.
        return {"earshot", "base", own, "synth"}
    return {"earshot", "base", own}


def check_layers() -> Iterator[str]:
    ours = {"..", *(folder.name for folder in Path("src").iterdir())}
    for file in sources("src") + sources("include"):
        text = file.read_text("utf-8")
        used = set(re.findall(r'^#\s*include ["<]([^/">]+)/', text, re.M))
        for folder in sorted((used & ours) - allowed_folders(file)):
            yield f"{file}: may not include from {folder}/"


def check_sizes() -> Iterator[str]:
    for file in sources("src") + sources("include") + sources("tests"):
        if len(file.read_bytes().splitlines()) > MAX_LINES:
            yield f"{file}: is longer than {MAX_LINES} lines"


def unindented(code: str) -> str:
    lines = (line.strip() for line in code.splitlines())
    return "\n".join(["", *filter(None, lines), ""])


def check_doc_code() -> Iterator[str]:
    examples = [unindented(file.read_text("utf-8"))
                for file in Path("doc/examples").rglob("*")
                if file.suffix in {".c", ".cpp", ".py", ".txt"}]
    blocks = re.compile(r"^```(?:c|cpp|c\+\+|py|python|cmake)\n(.*?)^```",
                        re.M | re.S)
    for page in [*Path().glob("*.md"), *Path("doc").glob("*.md")]:
        text = page.read_text("utf-8")
        for block in blocks.finditer(text):
            if not any(unindented(block[1]) in code for code in examples):
                line = text.count("\n", 0, block.start()) + 1
                yield f"{page}:{line}: is no excerpt of a file in doc/examples"


if __name__ == "__main__":
    problems = [*check_layers(), *check_sizes(), *check_doc_code()]
    sys.exit("\n".join(problems) or None)
