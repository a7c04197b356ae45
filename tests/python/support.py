import importlib.util
import json
import os
import subprocess
import sys


def require(*packages):
    """CTest shows this exit code as skipped."""
    for package in packages:
        if importlib.util.find_spec(package) is None:
            print(f"{package} is not installed; set SIGHTLINE_PYTHON to an interpreter that has it")
            sys.exit(77)


def command(*words):
    """What the command line prints for the same job."""
    done = subprocess.run(
        [os.environ["SIGHTLINE"], *map(str, words), "--json"], capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)
