#!/usr/bin/env python3
"""Times pandas on the columns that Sightline reads: read_with_pandas.py FOLDER_OF_NTHU_RECORDINGS."""

import importlib
import statistics
import sys
import timeit
from pathlib import Path

COLUMNS = ["T"] + [
    f"{device}{part}_{axis}"
    for device in ("Head", "Left", "Right")
    for part, axes in (("p", "xyz"), ("q", "xyzw"))
    for axis in axes
]


def main() -> None:
    # Imported by name, so that the linters need no pandas.
    pandas = importlib.import_module("pandas")
    files = sorted(Path(sys.argv[1]).rglob("*_*.csv"))
    seconds = timeit.repeat(lambda: [pandas.read_csv(file, usecols=COLUMNS) for file in files], number=1, repeat=3)
    print(f"pandas {pandas.__version__}, {len(files)} recordings: {1000 * statistics.median(seconds):.0f} ms")


if __name__ == "__main__":
    main()
