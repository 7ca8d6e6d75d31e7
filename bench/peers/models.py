"""The peers that have a Python interface, each set up to grow one plain tree on one thread.

A model is made from the class count (0 for regression) and the depth (None for no limit).
`order` is the storage order in which it fits fastest. `prepare` puts the targets in the form that
it wants, outside the timing.
"""

import importlib.metadata
from functools import partial

import numpy as np


class ScikitLearn:
    order = "F"

    def __init__(self, classes, depth):
        import sklearn.tree

        self.version = sklearn.__version__
        kind = getattr(sklearn.tree, f"DecisionTree{'Classifier' if classes else 'Regressor'}")
        self.model = kind(max_depth=depth, random_state=0)
        self.classes = classes

    def prepare(self, targets):
        return targets.astype(np.intp) if self.classes else targets

    def fit(self, features, targets):
        self.model.fit(features, targets)

    def predict(self, features):
        return self.model.predict(features, check_input=False)

    def leaves(self):
        return self.model.get_n_leaves()


class OneDal:
    """A forest of one tree, which is faster than oneDAL's own `decision_tree`."""

    order = "C"

    def __init__(self, method, classes, depth):
        import daal4py

        daal4py.daalinit(1)
        self.library, self.classes = daal4py, classes
        self.version = importlib.metadata.version("scikit-learn-intelex")
        self.common = {"fptype": "float"} | ({"nClasses": classes} if classes else {})
        self.settings = {"method": method, "nTrees": 1, "bootstrap": False, "minBinSize": 1,
                         "minObservationsInLeafNode": 1, "maxTreeDepth": depth or 0}
        self.task = "classification" if classes else "regression"

    def algorithm(self, step, **settings):
        kind = getattr(self.library, f"decision_forest_{self.task}_{step}")
        return kind(**self.common, **settings)

    def prepare(self, targets):
        return targets.astype(np.float32).reshape(-1, 1)

    def fit(self, features, targets):
        training = self.algorithm("training", featuresPerNode=features.shape[1], **self.settings)
        self.model = training.compute(features, targets).model

    def predict(self, features):
        return self.algorithm("prediction").compute(features, self.model).prediction.ravel()

    def leaves(self):
        classes = [self.classes] if self.classes else []
        return self.library.getTreeState(self.model, 0, *classes).leaf_count


class XGBoost:
    """One round of squared error on the class number. Building the matrix is part of the fit."""

    order = "F"

    def __init__(self, method, _classes, depth):
        import xgboost

        self.library, self.version = xgboost, xgboost.__version__
        self.matrix = xgboost.DMatrix if method == "exact" else xgboost.QuantileDMatrix
        no_limit = 1000 if method == "exact" else 0  # The exact method refuses 0.
        self.settings = {"tree_method": method, "max_depth": depth or no_limit, "eta": 1,
                         "lambda": 0, "objective": "reg:squarederror", "nthread": 1}
        if method == "hist":  # With the default cache, large trees take several times as long.
            self.settings["max_cached_hist_node"] = 1024

    def prepare(self, targets):
        return targets.astype(np.float32)

    def fit(self, features, targets):
        self.model = self.library.train(self.settings, self.matrix(features, targets, nthread=1), 1)

    def predict(self, features):
        return self.model.inplace_predict(features, validate_features=False)

    def leaves(self):
        return self.model.get_dump()[0].count("leaf=")


class LightGbm:
    """As `XGBoost`. It needs a limit on leaves, so it cannot grow a full tree."""

    order = "F"

    def __init__(self, _classes, depth):
        import lightgbm

        self.library, self.version = lightgbm, lightgbm.__version__
        self.settings = {"objective": "regression", "learning_rate": 1, "max_depth": depth,
                         "num_leaves": 2**depth, "min_data_in_leaf": 1, "min_data_in_bin": 1,
                         "force_col_wise": True, "num_threads": 1, "verbose": -1}

    def prepare(self, targets):
        return targets.astype(np.float32)

    def fit(self, features, targets):
        data = self.library.Dataset(features, targets)
        self.model = self.library.train(self.settings, data, 1, keep_training_booster=True)

    def predict(self, features):
        return self.model.predict(features, num_threads=1)

    def leaves(self):
        return self.model.dump_model()["tree_info"][0]["num_leaves"]


MODELS = {
    "scikit-learn": ScikitLearn,
    "onedal-exact": partial(OneDal, "defaultDense"),
    "onedal-hist": partial(OneDal, "hist"),
    "xgboost-exact": partial(XGBoost, "exact"),
    "xgboost-hist": partial(XGBoost, "hist"),
    "lightgbm": LightGbm,
}
