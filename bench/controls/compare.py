"""Times each control beside its peer, and scores lookahead against greedy growth.

Prints Markdown tables. Times are CPU seconds on one thread. Needs scikit-learn, XGBoost, pandas and
an Rscript that has rpart.
"""
import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import pandas as pd
import xgboost
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeClassifier

SIZES = (1_000, 100_000)
FEATURES = 20


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def write_tables(rows, stem):
    """Writes a table, and a copy with a tenth of its cells missing. Returns the first."""
    random = np.random.default_rng(0)
    x = np.round((random.normal(size=(rows, FEATURES)) + random.normal(size=(rows, 1)) / 2) * 1e5)
    z = x / 1e5
    number = z[:, 0] + z[:, 1] * z[:, 2] - z[:, 3] + np.sin(2 * z[:, 4]) + random.normal(size=rows)
    targets = {"class": (number > 1).astype(int), "number": np.round(number, 4)}
    for name, values in (("", x), ("_gaps", np.where(random.random(x.shape) < 0.1, np.nan, x))):
        table = pd.DataFrame(values).astype("Int64").add_prefix("x").assign(**targets)
        table.to_csv(f"{stem}{name}.csv", index=False)
    return x.astype(np.float32), targets["class"], targets["number"]


def fastest(work):
    """The fastest of the runs that start within 0.2 seconds, and the last result."""
    times = []
    while sum(times) < 0.2:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def time_scikit_learn(x, y):
    directions = [1, 0, 0, -1] + [0] * (FEATURES - 4)
    cases = {
        "no control": dict(max_depth=8),
        "MaxLeaves": dict(max_leaf_nodes=64),
        "MaxFeatures": dict(max_features=4),
        "BalancedClasses": dict(max_depth=8, class_weight="balanced"),
        "CostMatrix": dict(max_depth=8, class_weight={0: 1, 1: 5}),
        "Monotonic": dict(max_depth=8, monotonic_cst=directions),
    }
    results, trees = {}, {}
    for name, settings in cases.items():
        trees[name] = DecisionTreeClassifier(random_state=0, **settings)
        seconds, _ = fastest(lambda: trees[name].fit(x, y))
        results[name] = ("scikit-learn", seconds, trees[name].get_n_leaves())
    plain = trees["no control"]
    seconds, _ = fastest(lambda: permutation_importance(plain, x, y, n_repeats=5, random_state=0))
    results["permutation_importance"] = ("scikit-learn", seconds, plain.get_n_leaves())
    return results


def time_xgboost(x, number):
    rows = xgboost.DMatrix(x, number, nthread=1)
    settings = {"max_depth": 8, "eta": 1, "lambda": 0, "tree_method": "exact", "nthread": 1}
    model = xgboost.train(settings, rows, 1)
    seconds, _ = fastest(lambda: model.predict(rows, pred_contribs=True))
    return {"shap_values": ("XGBoost", seconds, model.get_dump()[0].count("leaf="))}


def time_rpart(stem):
    script = Path(__file__).with_name("time_rpart.R")
    seconds, leaves = output_of("Rscript", script, f"{stem}_gaps.csv").split()
    return {"Surrogates": ("rpart", float(seconds), leaves)}


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def milliseconds(seconds):
    return f"{float(f'{float(seconds) * 1000:.3g}'):g}"


def print_times(program, rows, stem):
    x, y, number = write_tables(rows, stem)
    peers = time_scikit_learn(x, y) | time_xgboost(x, number) | time_rpart(stem)
    print_heading(f"{rows:,} rows", "ms", "peer", "its ms", "its time / ours", "leaves, ours / its")
    for line in output_of(program, "times", stem).splitlines():
        name, seconds, leaves = line.split(",")
        if name not in peers:
            print_row(name, milliseconds(seconds), "none", "", "", leaves)
            continue
        peer, its_seconds, its_leaves = peers[name]
        print_row(name, milliseconds(seconds), peer, milliseconds(its_seconds),
                  f"{its_seconds / float(seconds):.1f}", f"{leaves} / {its_leaves}")


def print_lookahead(program, folder):
    print_heading("table", *(f"depth {d}: {what}" for d in (2, 3, 4) for what in ("score", "ms")))
    for table in sorted(folder.glob("*.csv")):
        cells = []
        for line in output_of(program, "lookahead", table).splitlines():
            greedy, greedy_time, ahead, ahead_time = map(float, line.split())
            mark = "**" if round(ahead, 3) < round(greedy, 3) else ""
            cells += [f"{greedy:.3f} / {mark}{ahead:.3f}{mark}",
                      f"{milliseconds(greedy_time)} / {milliseconds(ahead_time)}"]
        print_row(table.stem, *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built time_controls")
    parser.add_argument("--data", type=Path, help="a folder of CSV tables to score lookahead on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for rows in SIZES:
            print_times(options.program, rows, f"{folder}/table")
    if options.data:
        print_lookahead(options.program, options.data)


if __name__ == "__main__":
    main()
