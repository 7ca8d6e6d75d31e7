"""Prints metric_cases.txt: inputs, and what scikit-learn's metrics make of them.

Each line is a name and its numbers. A line "case KIND TITLE" starts a case.
"""

import warnings

import numpy as np
import sklearn
from sklearn import metrics


def write(kind, title, **fields):
    print("case", kind, title)
    for name, values in fields.items():
        if values is not None:
            print(name, *(f"{value:.17g}" for value in np.ravel(values)))


def area(truth, odds, labels, weights):
    present = np.unique(truth)
    if len(labels) > 2 and len(present) == len(labels):
        return metrics.roc_auc_score(truth, odds, multi_class="ovr", sample_weight=weights)
    return np.mean([metrics.roc_auc_score(truth == label, odds[:, labels.index(label)],
                                          sample_weight=weights) for label in present])


def classes(title, truth, odds, labels, weights=None):
    truth, odds = np.array(truth), np.array(odds, float)
    pair, weighted = (truth, np.array(labels)[odds.argmax(1)]), {"sample_weight": weights}

    def scores(average):
        return metrics.precision_recall_fscore_support(*pair, average=average, **weighted)

    write("classes", title, truth=truth, predicted=pair[1], odds=odds.T, labels=labels,
          weights=weights, accuracy=metrics.accuracy_score(*pair, **weighted),
          balanced=metrics.balanced_accuracy_score(*pair, **weighted),
          confusion=metrics.confusion_matrix(*pair, **weighted),
          by_class=np.transpose(scores(None)), macro=scores("macro")[:3],
          weighted=scores("weighted")[:3], micro=scores("micro")[:3],
          auc=area(truth, odds, labels, weights),
          binary_auc=metrics.roc_auc_score(truth == 1, odds[:, -1], **weighted),
          log_loss=metrics.log_loss(truth, odds, labels=labels, **weighted))


def numbers(title, truth, predicted, weights=None):
    pair, weighted = (truth, predicted), {"sample_weight": weights}
    write("numbers", title, truth=truth, predicted=predicted, weights=weights,
          mse=metrics.mean_squared_error(*pair, **weighted),
          rmse=metrics.root_mean_squared_error(*pair, **weighted),
          mae=metrics.mean_absolute_error(*pair, **weighted),
          r2=metrics.r2_score(*pair, **weighted))


warnings.simplefilter("ignore")
print("# scikit-learn", sklearn.__version__)
random = np.random.RandomState(0)
for labels in [0, 1], [-1, 1], [1, 3, 7], [0, 1, 2, 3, 4]:
    leaves = random.multinomial(8, [1 / len(labels)] * len(labels), 6) / 8
    odds = leaves[random.randint(6, size=30)]
    truth = [random.choice(labels, p=0.8 * row + 0.2 / len(labels)) for row in odds]
    classes(f"tied scores for {labels}", truth, odds, labels)
    classes(f"weights for {labels}", truth, odds, labels, random.randint(8, size=30) / 4)
classes("all right and sure", [0, 1, 1], [[1, 0], [0, 1], [0, 1]], [0, 1])
classes("all wrong and sure", [1, 0, 0], [[1, 0], [0, 1], [0, 1]], [0, 1])
classes("one score for all", [0, 1, 1, 0, 1], [[0.25, 0.75]] * 5, [0, 1])
classes("one true class", [1, 1, 1], [[0.25, 0.75], [0.75, 0.25], [0, 1]], [0, 1])
classes("one row", [1], [[0.25, 0.75]], [0, 1])
classes("a class that is only predicted", [0, 0, 1, 1],
        [[0.5, 0.25, 0.25], [0, 0.25, 0.75], [0.25, 0.75, 0], [0.5, 0.25, 0.25]], [0, 1, 2])
classes("a class that is never predicted", [0, 1, 2, 2],
        [[0.5, 0.25, 0.25], [0, 0.75, 0.25], [0.25, 0.75, 0], [0.5, 0.125, 0.375]], [0, 1, 2])

truth = random.normal(size=20).round(2)
predicted = (truth + random.normal(size=20) / 2).round(2)
numbers("plain", truth, predicted)
numbers("weights", truth, predicted, random.randint(8, size=20) / 4)
numbers("a large offset", truth + 1e9, predicted + 1e9)
numbers("worse than the mean", truth, -truth)
numbers("exact", truth, truth)
numbers("constant and exact", [2, 2, 2], [2, 2, 2])
numbers("constant and wrong", [2, 2, 2], [2, 2, 3])
numbers("one row", [1], [3])
