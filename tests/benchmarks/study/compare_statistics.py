"""Recomputes a study's statistics from its exported answers with SciPy and SUREAL, and prints the largest differences.

Needs pandas, SciPy and SUREAL (github.com/Netflix/sureal). All answers are synthetic. With --fixture it also writes
the answers and the peers' numbers for study_analysis_test. There each answer is six characters: the excerpt, the left
and right conditions ("-" for none), the side (0 none, 1 left, 2 right) and two ratings.
"""

import argparse
import contextlib
import io
import itertools
import json
import subprocess
import tempfile
import time
import types
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special, stats
from sureal.dataset_reader import RawDatasetReader
from sureal.pc_subjective_model import BradleyTerryMlePairedCompSubjectiveModel
from sureal.subjective_model import MosModel

SCALES = ["quality", "dizziness"]
Columns = dict[str, list[float]]


def sightline(program: str, *words: object) -> Any:
    command = [program, "study", *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def make_study(program: str, folder: Path, method: str, conditions: int, excerpts: int, people: int) -> Path:
    design = {
        "format": "sightline-study-design",
        "version": 1,
        "method": method,
        "consent": "Synthetic",
        "conditions": [{"name": f"c{i}"} for i in range(conditions)],
        "excerpts": [{"name": f"e{i}"} for i in range(excerpts)],
        "scales": [{"name": name, "question": "?"} for name in SCALES],
    }
    (folder / "design.json").write_text(json.dumps(design))
    sightline(program, "new", folder / "plan", "--from", folder / "design.json")
    scores = ",".join(map(str, np.linspace(0.7, -0.7, conditions)))
    sightline(
        program, "simulate", folder / "plan", "--out", folder / "study", "--participants", people, "--scores", scores
    )
    sightline(program, "export", folder / "study")
    return folder / "study"


def read_answers(study: Path) -> pd.DataFrame:
    answers = pd.read_csv(study / "results/answers.csv").query("included")
    return answers.rename(columns={"chosen": "condition"})


def wins_by_person(answers: pd.DataFrame, names: list[str]) -> np.ndarray:
    person = pd.factorize(answers.participant)[0]
    wins = np.zeros((person.max() + 1, len(names), len(names)))
    index = pd.Index(names)
    np.add.at(wins, (person, index.get_indexer(answers.preferred), index.get_indexer(answers.condition)), 1)
    return wins


def sureal_scores(wins: np.ndarray) -> np.ndarray:
    scores = np.array(BradleyTerryMlePairedCompSubjectiveModel.resolve_model(wins, display=False)[0])
    return scores - scores.mean()


def scipy_scores(wins: np.ndarray) -> np.ndarray:
    def cost(scores: np.ndarray) -> float:
        return float(-(wins * special.log_expit(scores[:, None] - scores)).sum() / wins.sum() + scores.mean() ** 2)

    return np.array(optimize.minimize(cost, np.zeros(len(wins)), jac="3-point", tol=1e-10).x)


def score_columns(wins: np.ndarray) -> Columns:
    total, people = wins.sum(axis=0), len(wins)
    scores = sureal_scores(total)
    jackknife = np.var([sureal_scores(total - own) for own in wins], axis=0) * (people - 1)
    chance = special.expit(scores[:, None] - scores)
    weights = (total + total.T) * chance * (1 - chance)
    independent = np.diag(np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-10))
    low, high = stats.t.interval(0.95, people - 1, scores, np.sqrt(np.maximum(jackknife, independent)))
    return {"scores.score.sureal": list(scores), "scores.score.scipy": list(scipy_scores(total))} | {
        "scores.low.scipy": list(low),
        "scores.high.scipy": list(high),
    }


def comparison_columns(leads: list[np.ndarray]) -> Columns:
    tests = [stats.binomtest(int((lead > 0).sum()), int((lead != 0).sum())) for lead in leads]
    p = np.array([test.pvalue for test in tests])
    order = np.argsort(p)
    holm = np.empty_like(p)
    holm[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return {
        "comparisons.p.scipy": list(p),
        "comparisons.p_holm.scipy": list(holm),
        "comparisons.share_low.scipy": [test.proportion_ci().low for test in tests],
        "comparisons.share_high.scipy": [test.proportion_ci().high for test in tests],
    }


def rating_columns(own_means: pd.DataFrame) -> Columns:
    """`own_means` has a row for each participant, and a column for each scale and condition."""
    videos = [
        {"content_id": 0, "asset_id": i, "path": "", "os": list(own_means[key])} for i, key in enumerate(own_means)
    ]
    references = [{"content_id": 0, "content_name": "synthetic", "path": ""}]
    with contextlib.redirect_stdout(io.StringIO()):
        reader = RawDatasetReader(types.SimpleNamespace(ref_videos=references, dis_videos=videos, ref_score=5.0))
        mos = MosModel(reader).run_modeling()
    intervals = [stats.ttest_1samp(own_means[key].dropna(), 0).confidence_interval() for key in own_means]
    return {
        "ratings.mean.sureal": mos["quality_scores"],
        "ratings.standard_error.sureal": mos["quality_scores_std"],
        "ratings.low.scipy": [max(interval.low, 1) for interval in intervals],
        "ratings.high.scipy": [min(interval.high, 5) for interval in intervals],
    }


def peer_columns(answers: pd.DataFrame) -> Columns:
    """Each key is our table, our column and the peer."""
    names = sorted(answers.condition.unique())
    pairs = list(itertools.combinations(range(len(names)), 2))
    own_means = answers.groupby(["participant", "condition"])[[f"rating_{scale}" for scale in SCALES]].mean().unstack()
    columns = rating_columns(own_means)
    if "preferred" not in answers:
        means = [own_means[f"rating_{scale}"].to_numpy() for scale in SCALES]
        return columns | comparison_columns([mean[:, a] - mean[:, b] for mean in means for a, b in pairs])
    wins = wins_by_person(answers, names)
    lefts = (answers.chosen_side == "left").groupby(answers.participant).agg(["sum", "size"])
    columns["participants.side_p.scipy"] = [stats.binomtest(left, size).pvalue for left, size in lefts.to_numpy()]
    return columns | score_columns(wins) | comparison_columns([wins[:, a, b] - wins[:, b, a] for a, b in pairs])


def fixture_of(answers: pd.DataFrame, method: str, columns: Columns) -> dict[str, Any]:
    conditions, excerpts = answers.condition.nunique(), answers.excerpt.nunique()
    if method == "pairs":
        shown = answers.left.str[1] + answers.right.str[1] + answers.chosen_side.map({"left": "1", "right": "2"})
    else:
        shown = answers.condition.str[1] + "-0"
    words = answers.excerpt.str[1] + shown + answers.rating_quality.astype(str) + answers.rating_dizziness.astype(str)

    # Made-up scores with ties, for the correlations.
    psnr = [40 - 3 * condition + 3 * (excerpt % 2) for excerpt in range(excerpts) for condition in range(conditions)]
    if method == "ratings":
        by_clip = [answers.groupby(["excerpt", "condition"])[f"rating_{scale}"].mean() for scale in SCALES]
        columns["correlations.pearson.scipy"] = [stats.pearsonr(psnr, means).statistic for means in by_clip]
        columns["correlations.spearman.scipy"] = [stats.spearmanr(psnr, means).statistic for means in by_clip]
    return {
        "method": method,
        "conditions": conditions,
        "excerpts": excerpts,
        "psnr": psnr,
        "answers": list(words.groupby(answers.participant).agg(" ".join)),
        "expected": {key: [round(float(value), 8) for value in values] for key, values in columns.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/sightline")
    parser.add_argument("--fixture", type=Path)
    arguments = parser.parse_args()
    fixtures = []
    worst = 0.0
    for method, conditions, excerpts, people in [("pairs", 4, 2, 15), ("ratings", 4, 3, 11), ("pairs", 5, 5, 1000)]:
        with tempfile.TemporaryDirectory() as folder:
            study = make_study(arguments.program, Path(folder), method, conditions, excerpts, people)
            start = time.perf_counter()
            ours = sightline(arguments.program, "analyse", study)
            middle = time.perf_counter()
            answers = read_answers(study)
            columns = peer_columns(answers)
            end = time.perf_counter()
        print(f"{method}, {people} participants: Sightline {middle - start:.3f} s, peers {end - middle:.3f} s")
        for key, values in columns.items():
            table, column, _ = key.split(".")
            difference = float(np.abs(np.array([row[column] for row in ours[table]]) - values).max())
            worst = float(np.maximum(worst, difference))
            print(f"  {key:32} {difference:.1e}")
        if people < 100:
            fixtures.append(fixture_of(answers, method, columns))
    if arguments.fixture:
        note = "Synthetic answers, with what SciPy and SUREAL make of them. Written by compare_statistics.py."
        arguments.fixture.write_text(json.dumps({"note": note, "studies": fixtures}, indent=1) + "\n")
    if not worst <= 1e-3:
        raise SystemExit(f"The largest difference is {worst:.1e}")


if __name__ == "__main__":
    main()
