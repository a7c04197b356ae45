"""Runs clang-tidy on all C++, or on the folders given as arguments.

Nearly all of clang-tidy's time goes to library headers, so each code folder is read as one translation unit.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CODE_FOLDERS = ["privacy", "widgets", "app", "scene", "learning", "study", "core", "tests"]
OWN_CODE = f"^{re.escape(str(ROOT))}/({'|'.join(CODE_FOLDERS)})/"
# TBB has a function that Qt's `emit` macro would erase, and Clang needs IValue before libtorch's other headers.
FIRST_HEADERS = {"core": ["tbb/task_arena.h"], "scene": ["tbb/task_arena.h"], "torch": ["ATen/core/ivalue.h"]}


def parsing_flags(with_qt: bool) -> list[str]:
    """Every definition and include folder of the build. Qt's headers are never read beside libtorch's."""
    # Highway re-includes a kernel's file once per instruction set; one set is enough to check it.
    flags = ["-std=c++20", "-fPIC", "-DHWY_COMPILE_ONLY_STATIC"]
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if ("/torch/" in entry["file"]) != with_qt:
            words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
            flags += [word for word in words if word.startswith(("-D", "-I", "-isystem"))]
    return list(dict.fromkeys(flags))


def unit_of(source: Path) -> str:
    parts = source.relative_to(ROOT).parts
    # Qt's `slots` macro breaks the headers of both.
    if "torch" in parts or parts[:2] == ("app", "python"):
        return "torch" if "torch" in parts else "python"
    return "-".join(parts[:2]) if parts[0] == "tests" else parts[0]


def tidy(name: str, sources: list[Path]) -> bool:
    unit = BUILD / "tidy" / f"{name}.cpp"
    unit.parent.mkdir(exist_ok=True)
    first = FIRST_HEADERS.get(name, [])
    unit.write_text("".join(f'#include "{source}"\n' for source in [*first, *sources]))
    options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={OWN_CODE}"]
    command = ["clang-tidy", *options, str(unit), "--", "-ferror-limit=0", *parsing_flags(with_qt=name != "torch")]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    print(f"clang-tidy {name}: " + ("clean" if result.returncode == 0 else "\n" + result.stdout + result.stderr))
    return result.returncode == 0


def main() -> int:
    units: dict[str, list[Path]] = {}
    for folder in sys.argv[1:] or CODE_FOLDERS:
        for source in sorted((ROOT / folder).rglob("*.cpp")):
            units.setdefault(unit_of(source), []).append(source)
    if not units:
        sys.exit("No sources there.")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(tidy, units.keys(), units.values()))) else 1


if __name__ == "__main__":
    sys.exit(main())
