"""Rewrites what stands between "Generated NAME" and "End of generated NAME" in the front ends.

With --check it writes nothing, and fails if a file is out of date. It needs clang-format.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import browser
import c_answers
import config
import coverage
import native

ROOT = Path(__file__).resolve().parents[2]


def filled(text: str, name: str, lines: list[str]) -> str:
    marks = rf"// Generated {name}\b[^\n]*\n(.*?) *// End of generated {name}"
    match = re.search(marks, text, re.S)
    if not match:
        raise ValueError(f"no place is marked for the generated {name}")
    return text[:match.start(1)] + "".join(f"{line}\n" for line in lines) + text[match.end(1):]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check

    texts: dict[Path, str] = {}
    regions = native.regions() | c_answers.regions() | browser.regions() | config.regions()
    for (file, name), lines in regions.items():
        path = ROOT / file
        texts[path] = filled(texts.get(path) or path.read_text(encoding="utf-8"), name, lines)

    problems = []
    for path, text in texts.items():
        if path.suffix in (".h", ".hpp", ".cpp"):
            text = subprocess.check_output(["clang-format", f"--assume-filename={path}"],
                                           input=text, encoding="utf-8")
        if text == path.read_text(encoding="utf-8"):
            continue
        if check:
            problems.append(f"{path} is out of date: run src/bindings/generate.py")
        else:
            path.write_text(text, encoding="utf-8")
    problems += coverage.gaps(ROOT)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
