"""Compares `sightline compensate` with another view synthesiser, and its scores with scikit-image's.

    python compare_with_peers.py build/sightline PEER CASE_FOLDER...

PEER is a program that takes the same `CASE.json --color PNG --depth PNG --out PNG`, runs on one thread and prints
{"ms": ...}. For quality it also gets `--precision 2`, and the depth as we fill it. Each case is run at its own size for
quality, and resized to 1920x1080 for speed.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from skimage import io, metrics, transform


def run(program: list[str], case: Path, out: Path, extra: list[str], depth: Path | None = None) -> dict[str, float]:
    depth = depth or case / "source_depth.png"
    files = [case / "case.json", "--color", case / "source.png", "--depth", depth, "--out", out]
    result: dict[str, float] = json.loads(subprocess.check_output([*program, *map(str, files), *extra]))
    return result


def scores(case: Path, out: Path) -> tuple[float, float]:
    truth, picture = (io.imread(path)[..., :3] for path in (case / "target.png", out))
    return metrics.peak_signal_noise_ratio(truth, picture), metrics.structural_similarity(
        truth, picture, channel_axis=2
    )


def psnr_by_part(case: Path, out: Path, unseen_file: Path) -> str:
    truth, picture = (io.imread(path)[..., :3] for path in (case / "target.png", out))
    unseen = io.imread(unseen_file) > 0
    whole, seen, rest = (metrics.peak_signal_noise_ratio(truth[part], picture[part]) for part in (..., ~unseen, unseen))
    return f"{whole:.2f} dB (seen {seen:.2f}, unseen {rest:.2f})"


def resize_case(case: Path, folder: Path, width: int, height: int) -> None:
    cameras = json.loads((case / "case.json").read_text())
    for camera in (cameras["source"], cameras["target"]):
        for side, axis, size in (("width", "x", width), ("height", "y", height)):
            scale = size / camera[side]
            camera.update({side: size, f"f{axis}": camera[f"f{axis}"] * scale})
            camera[f"c{axis}"] = (camera[f"c{axis}"] + 0.5) * scale - 0.5
    (folder / "case.json").write_text(json.dumps(cameras))
    for name, order in (("source.png", 1), ("source_depth.png", 0)):
        image = io.imread(case / name)
        resized = transform.resize(image, (height, width), order=order, preserve_range=True, anti_aliasing=False)
        io.imsave(folder / name, resized.round().astype(image.dtype), check_contrast=False)


def compare(sightline: str, peer: str, case: Path, folder: Path) -> None:
    out = folder / "out.png"
    ours, one_thread = [sightline, "compensate"], ["--json", "--threads", "1"]
    unseen, filled = folder / "unseen.png", folder / "filled.png"
    extras = ["--reference", case / "target.png", "--unseen-out", unseen, "--depth-out", filled]
    own = run(ours, case, out, [*one_thread, *map(str, extras)])
    psnr, ssim = scores(case, out)
    print(f"{case.name}: {psnr_by_part(case, out, unseen)}, {own['holes']:.1%} unseen")
    print(f"  our scores less scikit-image's: {own['psnr'] - psnr:.1e} dB, SSIM {own['ssim'] - ssim:.1e}")
    run([peer], case, out, ["--precision", "2"], filled)
    print(f"  peer: {psnr_by_part(case, out, unseen)}")
    resize_case(case, folder, 1920, 1080)
    timing = run(ours, folder, out, [*one_thread, "--repeats", "15"])
    theirs = run([peer], folder, out, [])["ms"]
    print(f"  1920x1080: {timing['ms']:.1f} ms ({timing['first_ms']:.1f} at first)", end=", ")
    print(f"peer {theirs:.0f} ms, {theirs / timing['ms']:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[3:]:
            compare(sys.argv[1], sys.argv[2], Path(name), Path(scratch))
