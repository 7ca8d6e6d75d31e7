"""scikit-learn's side of both comparisons. Prints a JSON line.

with_scikit_learn.py TABLE.csv         times GridSearchCV on depths by leaf sizes
with_scikit_learn.py TABLE.csv FOLDS   scores a grid-searched tree on the outer folds
"""

import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import sklearn
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

TIMED_GRID = {"max_depth": range(1, 16), "min_samples_leaf": [1, 5, 10, 20, 50]}
SCORED_GRID = {"criterion": ["gini", "entropy"], "max_depth": [3, 5, 8, 12, None],
               "min_samples_leaf": [1, 5, 20]}


def encoded(column):
    """Numbers as they are, with NaN for a gap; categories one-hot."""
    try:
        return np.where(column == "?", "nan", column).astype(np.float32)[:, None]
    except ValueError:
        return (column[:, None] == np.unique(column)).astype(np.float32)


def read(path):
    *columns, labels = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1, comments=None).T
    return np.hstack([*map(encoded, columns)]), np.unique(labels, return_inverse=True)[1]


def search(grid, refit):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return GridSearchCV(DecisionTreeClassifier(random_state=0), grid, cv=folds, refit=refit)


def time_grid(features, labels):
    start = time.process_time()
    best = search(TIMED_GRID, refit=False).fit(features, labels).best_score_
    return {"seconds": time.process_time() - start, "accuracy": best}


def score(features, labels, repeats):
    results = []
    for folds in repeats:
        for held in (folds == fold for fold in np.unique(folds)):
            start = time.process_time()
            tree = search(SCORED_GRID, refit=True).fit(features[~held], labels[~held]).best_estimator_
            results.append([time.process_time() - start, tree.score(features[held], labels[held]),
                            tree.get_n_leaves()])
    return dict(zip(["seconds", "accuracy", "leaves"], np.mean(results, axis=0)))


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The least populated class")
    table = read(Path(sys.argv[1]))
    result = score(*table, np.loadtxt(sys.argv[2], ndmin=2)) if sys.argv[2:] else time_grid(*table)
    print(json.dumps(result | {"version": sklearn.__version__}))
