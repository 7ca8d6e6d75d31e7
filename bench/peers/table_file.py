"""The file in which every program gets the same table.

Three int64 (rows, features, classes; 0 classes for regression), the features as row-major
float32, then the targets as float64. Classes are numbered from 0.
"""

from typing import NamedTuple

import numpy as np


class Table(NamedTuple):
    features: np.ndarray
    targets: np.ndarray
    classes: int


def read(path):
    with open(path, "rb") as file:
        rows, width, classes = np.fromfile(file, np.int64, 3)
        features = np.fromfile(file, np.float32, rows * width).reshape(rows, width)
        return Table(features, np.fromfile(file, np.float64, rows), int(classes))


def write(path, table):
    partial = path.with_suffix(".partial")
    with open(partial, "wb") as file:
        np.array([*table.features.shape, table.classes], np.int64).tofile(file)
        np.ascontiguousarray(table.features, np.float32).tofile(file)
        np.asarray(table.targets, np.float64).tofile(file)
    partial.replace(path)
