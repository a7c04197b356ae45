"""Runs clang-tidy on all C++, or on the folders given as arguments.

Nearly all of clang-tidy's time goes to library headers, so each folder is read as one translation unit.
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
OWN_CODE = f"^{re.escape(str(ROOT))}/(app|learning|privacy|scene|tests|widgets)/"


def preprocessor_flags(command: str) -> list[str]:
    """The flags that decide how a file parses, each as one word."""
    words = shlex.split(command.replace("-isystem ", "-isystem"))
    return [word for word in words if word.startswith(("-D", "-I", "-isystem", "-std=", "-fPIC"))]


def tidy(folder: Path, commands: dict[Path, str]) -> bool:
    name = folder.relative_to(ROOT)
    unit = BUILD / "tidy" / f"{'-'.join(name.parts)}.cpp"
    unit.parent.mkdir(exist_ok=True)
    # Highway re-includes a kernel's file once per instruction set; one set is enough to check it.
    flags = ["-DHWY_COMPILE_ONLY_STATIC", *(flag for each in commands.values() for flag in preprocessor_flags(each))]
    unit.write_text("".join(f'#include "{source}"\n' for source in sorted(commands)))
    options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"--header-filter={OWN_CODE}"]
    result = subprocess.run(
        ["clang-tidy", *options, str(unit), "--", *dict.fromkeys(flags)], capture_output=True, text=True, check=False
    )
    print(f"clang-tidy {name}: " + ("clean" if result.returncode == 0 else "\n" + result.stdout + result.stderr))
    return result.returncode == 0


def main() -> int:
    wanted = [Path(argument).resolve() for argument in sys.argv[1:]] or [ROOT]
    folders: dict[Path, dict[Path, str]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(BUILD) and any(source.is_relative_to(folder) for folder in wanted):
            folders.setdefault(source.parent, {})[source] = entry["command"]
    if not folders:
        sys.exit("No sources there.")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(tidy, folders.keys(), folders.values()))) else 1


if __name__ == "__main__":
    sys.exit(main())
