"""Runs clang-tidy on the given files, several to a translation unit.

Most of its time goes on the standard headers, which it then reads only once
for a whole batch. Usage: tidy.py BUILD-FOLDER JOBS FILE...
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

# What a file defines outside any class: the last word before ( { = [ or a
# base class, on a line that is not indented.
DEFINITION = re.compile(r"^(?=[\w\[])(?!namespace|template)[^(={\n]*?"
                        r"[ *&](\w+)(?: final)? ?(?:[({=\[]|: )", re.M)
# These include themselves, replace main() or operator new, are programs, or
# have flags or overloads that their neighbours must not see.
ALONE = re.compile(r"kernel|main\.cpp|allocations|^doc/|\.c$"
                   r"|cli/files|fuzz")


@dataclass
class Batch:
    folder: Path
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def batches_of(files: list[Path]) -> list[Batch]:
    """Puts a folder's files together, as far as their names do not clash."""
    batches: list[Batch] = []
    for file in files:
        names = set(DEFINITION.findall(file.read_text("utf-8")))
        fitting = (batch for batch in batches
                   if batch.folder == file.parent and not batch.names & names)
        batch = next(fitting, Batch(file.parent))
        if not batch.files:
            batches.append(batch)
        batch.files.append(file.resolve())
        batch.names |= names
    return batches


def write_units(build: Path, batches: list[Batch]) -> list[Path]:
    """Writes a file for each batch, and adds it to the build's database."""
    database = build / "compile_commands.json"
    entries = {entry["file"]: entry
               for entry in json.loads(database.read_text("utf-8"))}
    units = []
    for number, batch in enumerate(batches):
        unit = build / f"batch_{number}.cpp"
        unit.write_text("".join(
            f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n'
            for file in batch.files), "utf-8")
        first = entries[str(batch.files[0])]
        command = first["command"].replace(first["file"], str(unit))
        entries[str(unit)] = {**first, "file": str(unit), "command": command}
        units.append(unit)
    database.write_text(json.dumps(list(entries.values())), "utf-8")
    return units


def main(build: Path, jobs: int, names: list[str]) -> int:
    alone = [Path(name) for name in names if ALONE.search(name)]
    shared = [Path(name) for name in names if not ALONE.search(name)]

    def is_clean(unit: Path) -> bool:
        result = subprocess.run(
            ["clang-tidy", "--quiet", "-p", build, unit], text=True,
            capture_output=True, check=False)
        if result.returncode != 0:
            print(result.stdout, result.stderr, flush=True)
        return result.returncode == 0

    units = write_units(build, batches_of(shared)) + alone
    with ThreadPoolExecutor(jobs) as pool:
        return 0 if all(list(pool.map(is_clean, units))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), int(sys.argv[2]), sys.argv[3:]))
