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
from scipy import integrate, optimize, special, stats
from sureal.dataset_reader import RawDatasetReader
from sureal.pc_subjective_model import BradleyTerryMlePairedCompSubjectiveModel
from sureal.subjective_model import DmosModel, MosModel, SubjectMLEModelProjectionSolver

SCALES = ["quality", "dizziness"]
Columns = dict[str, list[float]]


def sightline(program: str, *words: object) -> Any:
    command = [program, "study", *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def make_study(program: str, folder: Path, method: str, conditions: int, excerpts: int, people: int) -> Path:
    design = {
        "format": "sightline-study-design",
        "version": 2,
        "method": method,
        "hidden_reference": True,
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


def sureal_reader(answers: pd.DataFrame, scale: str) -> RawDatasetReader:
    """Each clip is a video with every participant's repeated ratings, and condition c0 is its excerpt's reference."""
    videos = [
        {
            "content_id": int(excerpt[1:]),
            "asset_id": i,
            "path": excerpt + condition,
            "os": clip.groupby("participant")[f"rating_{scale}"].agg(list).to_dict(),
        }
        for i, ((excerpt, condition), clip) in enumerate(answers.groupby(["excerpt", "condition"]))
    ]
    references = [
        {"content_id": int(name[1:]), "content_name": name, "path": name + "c0"}
        for name in sorted(answers.excerpt.unique())
    ]
    return RawDatasetReader(types.SimpleNamespace(ref_videos=references, dis_videos=videos, ref_score=5.0))


def subject_columns(answers: pd.DataFrame) -> Columns:
    with contextlib.redirect_stdout(io.StringIO()):
        readers = [sureal_reader(answers, scale) for scale in SCALES]
        fits = [SubjectMLEModelProjectionSolver(reader).run_modeling() for reader in readers]
        dmos = [DmosModel(reader).run_modeling()["quality_scores"] for reader in readers]

    def column(key: str) -> np.ndarray:
        return np.concatenate([fit[key] for fit in fits], axis=-1)

    means = [answers.groupby(["excerpt", "condition"])[f"rating_{scale}"].mean() for scale in SCALES]
    below, above = column("observer_inconsistency_ci95")
    return {
        "clips.mean.sureal": list(np.concatenate(means + dmos)),
        "recovered.quality.sureal": list(column("quality_scores")),
        "recovered.standard_error.sureal": list(column("quality_scores_std")),
        "subjects.bias.sureal": list(column("observer_bias")),
        "subjects.bias_standard_error.sureal": list(column("observer_bias_std")),
        "subjects.inconsistency.sureal": list(column("observer_inconsistency")),
        "subjects.inconsistency_low.sureal": list(column("observer_inconsistency") - below),
        "subjects.inconsistency_high.sureal": list(column("observer_inconsistency") + above),
    }


def detection_columns(answers: pd.DataFrame) -> Columns:
    def d_prime(trials: pd.DataFrame) -> float:
        rates = [
            ((trials.outcome == outcome).sum() + 0.5) / ((trials.hazard == hazard).sum() + 1)
            for outcome, hazard in [("hit", True), ("false alarm", False)]
        ]
        return float(stats.norm.ppf(rates[0]) - stats.norm.ppf(rates[1]))

    people = answers.participant.unique()
    groups = [trials for _, trials in answers.groupby("condition")]
    values = [d_prime(trials) for trials in groups]
    spreads = [np.std([d_prime(trials[trials.participant != one]) for one in people]) for trials in groups]
    low, _ = stats.t.interval(0.95, len(people) - 1, values, np.array(spreads) * np.sqrt(len(people) - 1))
    reactions = [trials.query("outcome == 'hit'").groupby("participant").reaction_ms.mean() for trials in groups]
    return {
        "detection.d_prime.scipy": values,
        "detection.d_prime_low.scipy": list(low),
        "detection.reaction_high.scipy": [stats.ttest_1samp(own, 0).confidence_interval().high for own in reactions],
    }


def threshold_columns(answers: pd.DataFrame) -> Columns:
    """By adaptive quadrature over each participant's trials, where ours sums over a grid."""
    tested = answers.left.where(answers.left != "Original", answers.right)
    x = np.log(tested.str.removeprefix("Strength ").astype(float).to_numpy())
    right = (answers.preferred == "Original").to_numpy()
    person = pd.factorize(answers.participant)[0]

    bounds = np.log([0.1, 4]) + np.array([-1, 1]) * np.log(40) / 8

    def moments(slope: float) -> np.ndarray:
        def weighted(threshold: float) -> np.ndarray:
            chance = 0.5 + 0.48 * special.expit(slope * (x - threshold))
            likelihood = np.exp(np.bincount(person, np.log(2 * np.where(right, chance, 1 - chance))))
            return np.array([likelihood, threshold * likelihood])

        return np.array(integrate.quad_vec(weighted, *bounds)[0])

    slope = optimize.minimize_scalar(lambda slope: -np.log(moments(slope)[0]).sum(), bounds=(0.5, 15)).x
    mass, moment = moments(slope)
    fitted = moment / mass
    return {
        "own_thresholds.threshold.scipy": list(np.exp(fitted)),
        "threshold.low.scipy": [np.exp(stats.ttest_1samp(fitted, 0).confidence_interval().low)],
        "threshold.slope.scipy": [slope],
    }


def peer_columns(answers: pd.DataFrame) -> Columns:
    """Each key is our table, our column and the peer."""
    names = sorted(answers.condition.unique())
    pairs = list(itertools.combinations(range(len(names)), 2))
    own_means = answers.groupby(["participant", "condition"])[[f"rating_{scale}" for scale in SCALES]].mean().unstack()
    if "preferred" not in answers:
        columns = subject_columns(answers)
        means = [own_means[f"rating_{scale}"].to_numpy() for scale in SCALES]
        return columns | comparison_columns([mean[:, a] - mean[:, b] for mean in means for a, b in pairs])
    columns = rating_columns(own_means)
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
        by_clip += [means - means.groupby("excerpt").transform("first") for means in by_clip]
        intervals = [stats.pearsonr(psnr, means).confidence_interval() for means in by_clip]
        columns["correlations.pearson_low.scipy"] = [interval.low for interval in intervals]
        columns["correlations.pearson_high.scipy"] = [interval.high for interval in intervals]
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


def largest_difference(ours: Any, columns: Columns) -> float:
    differences = []
    for key, values in columns.items():
        table, column, _ = key.split(".")
        differences.append(np.abs(np.array([row[column] for row in ours[table]]) - values).max())
        print(f"  {key:40} {differences[-1]:.1e}")
    return float(np.max(differences))


def compare_template(program: str, template: str) -> float:
    print(f"{template}, 24 participants")
    with tempfile.TemporaryDirectory() as folder:
        plan, study = Path(folder, "plan"), Path(folder, "study")
        sightline(program, "new", plan, "--template", template)
        sightline(program, "simulate", plan, "--out", study)
        sightline(program, "export", study)
        answers = read_answers(study)
        ours = sightline(program, "analyse", study)
    if template == "threshold":
        return largest_difference(ours, threshold_columns(answers))
    ours["detection"].sort(key=lambda row: row["condition"])
    return largest_difference(ours, detection_columns(answers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/sightline")
    parser.add_argument("--fixture", type=Path)
    arguments = parser.parse_args()
    fixtures = []
    worst = float(np.max([compare_template(arguments.program, name) for name in ["hazard", "threshold"]]))
    studies = [("pairs", 4, 2, 15), ("ratings", 4, 3, 11), ("pairs", 5, 5, 1000), ("ratings", 5, 5, 1000)]
    for method, conditions, excerpts, people in studies:
        with tempfile.TemporaryDirectory() as folder:
            study = make_study(arguments.program, Path(folder), method, conditions, excerpts, people)
            start = time.perf_counter()
            ours = sightline(arguments.program, "analyse", study)
            middle = time.perf_counter()
            answers = read_answers(study)
            columns = peer_columns(answers)
            end = time.perf_counter()
        print(f"{method}, {people} participants: Sightline {middle - start:.3f} s, peers {end - middle:.3f} s")
        worst = float(np.maximum(worst, largest_difference(ours, columns)))
        if people < 100:
            fixtures.append(fixture_of(answers, method, columns))
    if arguments.fixture:
        note = "Synthetic answers, with what SciPy and SUREAL make of them. Written by compare_statistics.py."
        arguments.fixture.write_text(json.dumps({"note": note, "studies": fixtures}, indent=1) + "\n")
    if not worst <= 1e-3:
        raise SystemExit(f"The largest difference is {worst:.1e}")


if __name__ == "__main__":
    main()
