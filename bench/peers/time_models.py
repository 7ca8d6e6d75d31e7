"""time_models.py TABLE SECONDS DEPTH PEER...: fits and predicts, printing a JSON line each."""

import json
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

import table_file
from models import MODELS


def best_time(call, budget):
    """The least CPU time of `call`, which is repeated until `budget` seconds are spent."""
    times = []
    while not times or sum(times) < budget:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times)


def training_error(table, predicted):
    if table.classes:
        return np.mean(np.rint(predicted) != table.targets)
    return np.mean((predicted - table.targets) ** 2)


def measure(model, table, batch, budget):
    features = np.asarray(table.features, order=model.order)
    targets = model.prepare(table.targets)
    seconds = best_time(lambda: model.fit(features, targets), budget)
    by_row, by_column = (
        {"seconds": best_time(partial(model.predict, rows), budget / 10), "rows": len(rows)}
        for rows in batch)
    return {"seconds": seconds, "leaves": int(model.leaves()),
            "row-major": by_row, "column-major": by_column,
            "error": float(training_error(table, model.predict(table.features))),
            "version": model.version}


def main(path, budget, depth, *peers):
    table = table_file.read(path)
    rows = table_file.read(Path(path).with_suffix(".batch.bin")).features
    batch = [rows, np.asfortranarray(rows)]
    for peer in peers:
        try:
            model = MODELS[peer](table.classes, None if depth == "full" else int(depth))
            result = measure(model, table, batch, float(budget))
        except Exception as error:  # One peer's failure must not cost the others their turn.
            result = {"failure": f"{type(error).__name__}: {error}"}
        print(json.dumps({"peer": peer} | result), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
