"""Makes the tables in this folder, and what scikit-learn and rpart predict for them.

Run it here, with scikit-learn installed and an Rscript that has rpart on the PATH. Row weights are
random reals, so no two splits or surrogates tie. The first 300 rows of a table train; the other 200
have weight 0. One case ignores the weights and trains on all 500.
"""
import subprocess

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import compute_class_weight

ROWS, TRAINING = 500, 300
random = np.random.default_rng(1)


def make_table():
    """Five correlated features that float holds exactly, a class, a number and a weight."""
    values = random.normal(size=(ROWS, 1)) + random.normal(size=(ROWS, 5))
    table = pd.DataFrame(np.round(values * [1, -1, 1, -1, 1] * 1000), columns=list("abcde"))
    signal = values[:, 0] + values[:, 1] * values[:, 2] / 2 + values[:, 3]
    table["class"] = np.digitize(signal + random.normal(size=ROWS), [-0.5, 1.5])
    table["number"] = np.round(signal + random.normal(size=ROWS), 3)
    table["weight"] = np.round(random.uniform(0.5, 2, ROWS), 5) * (np.arange(ROWS) < TRAINING)
    return table


def save(table, name):
    table.to_csv(name, index=False, float_format="%.10g", na_rep="?")


def scikit_learn_predictions(table):
    x, train = table[list("abcde")], table[:TRAINING]
    limits = dict(min_samples_leaf=8, random_state=0)

    def fit(kind, target, **settings):
        return kind(**limits, **settings).fit(x[:TRAINING], train[target], train["weight"])

    def odds(**settings):
        return fit(DecisionTreeClassifier, "class", **settings).predict_proba(x)[:, 0]

    # A tree's own class_weight="balanced" counts rows, whatever their weights.
    balanced = compute_class_weight("balanced", classes=np.arange(3), y=train["class"],
                                    sample_weight=train["weight"])
    return pd.DataFrame({
        "leaves_5": odds(max_leaf_nodes=5),
        "leaves_12": odds(max_leaf_nodes=12),
        "number_leaves_15": fit(DecisionTreeRegressor, "number", max_leaf_nodes=15).predict(x),
        "weighted": odds(max_depth=3, class_weight={0: 1, 1: 4, 2: 0.5}),
        "balanced": odds(max_depth=3, class_weight=dict(enumerate(balanced))),
        "balanced_unweighted": DecisionTreeClassifier(**limits, max_depth=3, class_weight="balanced")
        .fit(x, table["class"]).predict_proba(x)[:, 0],
    })


complete = make_table()
save(complete, "complete.csv")
save(scikit_learn_predictions(complete), "scikit_learn.csv")

gaps = make_table()
gaps["e"] = np.array(list("pqrst"))[np.digitize(gaps["e"], [-1200, -400, 400, 1200])]
for name in "abcde":
    gaps[name] = gaps[name].mask(random.random(ROWS) < 0.2)
save(gaps, "gaps.csv")
subprocess.run(["Rscript", "with_rpart.R"], check=True)
