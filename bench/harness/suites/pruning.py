"""What each pruning method costs, relative to growing the tree in full."""

from ..report import count, get, most, number, ratio, seconds, table, times
from ..targets import at_most, verdict

TREES = {"Gini": "pruned-gini", "C4.5": "pruned-c45"}
PRUNERS = ("collapse", "error-based", "reduced-error", "cost-complexity", "merge-leaves")


def with_leaves(figure, result):
    return f"{figure} ({count(result['leaves'])})" if result else figure


def run(bench, report):
    lines, costs = [], []
    for rows in (10_000, 1_000_000):
        for title, learner in TREES.items():
            case = {"learner": learner, "rows": rows, "features": 10}
            grown = bench.generated(**case, prune="none", also="path")
            lines.append([title, count(rows), with_leaves(number(seconds(grown)), grown)])
            for method in (*PRUNERS, "validation-stop"):
                pruned = bench.generated(**case, prune=method)
                cost = ratio(seconds(pruned), seconds(grown))
                lines[-1].append(with_leaves(times(cost), pruned))
                if method in PRUNERS:
                    costs.append(cost)
            lines[-1].append(times(ratio(get(grown, "path", "seconds"), seconds(grown))))
    header = ["tree", "rows", "growing", *PRUNERS, "validation stop", "alpha path alone"]
    report.add("## Pruning",
               "CPU seconds to grow a full tree on 10 features and 2 classes, then the time of a "
               "whole fit with each method relative to that. Leaves are in brackets. Held-out rows "
               "are extra, a third as many; alpha is 0.0001.", table(header, lines))
    report.verdicts["pruning"] = verdict(f"worst {times(most(costs))} the time of growing", costs,
                                         at_most(1.5))
