"""coppice against itself, on generated tables of 100,000 x 20 unless a table says otherwise."""

from ..report import cell_ns, count, get, least, most, number, ratio, seconds, table, times
from ..targets import at_least, at_most, verdict
from ..workloads import GENERATED_ROWS

SHAPES = {
    "continuous, 2 classes": {},
    "few-valued, 7 classes": {"columns": "few-valued", "classes": 7},
    "continuous, regression": {"classes": 0, "learner": "squared-error"},
}
CASES = [(title, shape | {"depth": depth}) for title, shape in SHAPES.items()
         for depth in (8, "full")]
UNPRUNED_C45 = {"learner": "pruned-c45", "prune": "none"}
VARIANTS = {"`double`": {"layout": "double"}, "entropy": {"learner": "entropy"},
            "weights": {"weights": 1}, "10% missing": {"missing": 0.1}}


def variants(bench, report):
    lines, costs = [], {name: [] for name in VARIANTS}
    for title, case in [*CASES, ("C4.5 unpruned, 2 classes", UNPRUNED_C45 | {"depth": 8})]:
        plain = cell_ns(bench.generated(**case))
        lines.append([title, case["depth"], number(plain)])
        for name, change in VARIANTS.items():
            applies = not change.keys() & case.keys()  # Entropy replaces Gini only.
            if applies:
                costs[name].append(ratio(cell_ns(bench.generated(**case | change)), plain))
            lines[-1].append(times(costs[name][-1]) if applies else "")
    report.add("## Other inputs and criteria",
               "Nanoseconds per cell and level on 100,000 x 20 `float`, then each variant's time "
               "per cell and level relative to that.",
               table(["shape", "depth", "plain", *VARIANTS], lines))
    worst = ", ".join(f"{name} {times(most(figures))}" for name, figures in costs.items())
    report.verdicts["variants"] = verdict(f"worst: {worst}", sum(costs.values(), []), at_most(2))


def builds(bench, report):
    lines, costs = [], []
    for title, case in CASES:
        native, plain, scalar = (cell_ns(bench.generated(f"coppice_bench{build}", **case))
                                 for build in ("", "_o2", "_scalar"))
        costs.append(ratio(plain, native))
        lines.append([title, case["depth"], number(native), times(costs[-1]),
                      times(ratio(scalar, native))])
    report.add("## Compiler settings",
               "Nanoseconds per cell and level on 100,000 x 20 at `-O3 -march=native`, then the "
               "time of other builds relative to that.",
               table(["shape", "depth", "native", "`-O2`", "native, vectorization off"], lines))
    report.verdicts["o2"] = verdict(f"worst {times(most(costs))}", costs, at_most(1.5))


def threads(bench, report):
    small = [(title, case | {"rows": rows}) for rows in (100, 1_000, 10_000)
             for title, case in CASES if case["depth"] == "full"]
    large = [*CASES, ("continuous, 2 classes", {"depth": 8, "rows": 1_000_000})]
    lines = []
    for name, cases, wanted in (("small threads", small, 0.95), ("threads", large, 1.7)):
        gains = []
        for title, case in cases:
            one, two = (get(bench.generated(**case | more), "best_wall")
                        for more in ({}, {"threads": 2}))
            gains.append(ratio(one, two))
            lines.append([title, count(case.get("rows", GENERATED_ROWS)), case["depth"],
                          number(one), number(two), times(gains[-1])])
        report.verdicts[name] = verdict(f"least {times(least(gains))}", gains, at_least(wanted))
    report.add("## Two threads", "Seconds by the wall clock, on 20 features.",
               table(["shape", "rows", "depth", "one", "two", "gain"], lines))


def memory(bench, report):
    shared = ("C4.5 unpruned, 10% missing", UNPRUNED_C45 | {"missing": 0.1, "depth": 8})
    others = [(name, change | {"depth": 8}) for name, change in VARIANTS.items()]
    lines, shares = [], []
    for title, case in [*CASES, *others, ("200 features", {"features": 200, "depth": 8}), shared]:
        result = bench.generated(**case, also="memory", seconds=0.01)
        used, cells = get(result, "scratch_bytes"), get(result, "cells")
        allowed = result and (10 * cells + 6 * 8 * result["rows"]) * (3 if case is shared[1] else 1)
        shares.append(ratio(used, allowed))
        lines.append([title, case["depth"], *(number(ratio(size, cells))
                                              for size in (used, allowed))])
    report.add("## Memory",
               "The peak of the heap while fitting 100,000 x 20, less the input and the finished "
               "tree, in bytes a cell.", table(["shape", "depth", "used", "allowed"], lines))
    report.verdicts["memory"] = verdict(f"worst {times(most(shares))} the allowance",
                                        shares, at_most(1))


def growth(bench, report):
    sizes = ({"rows": 10_000}, {}, {"rows": 1_000_000})
    lines, steps = [], []
    for title, shape in SHAPES.items():
        spent = [seconds(bench.generated(**shape, depth=8, **size)) for size in sizes]
        steps += map(ratio, spent[1:], spent)
        lines.append([title, *map(number, spent), *map(times, steps[-2:])])
    report.add("## Ten times the rows", "CPU seconds at depth 8, on 20 features.",
               table(["shape", "10,000", "100,000", "1,000,000", "first step", "second step"],
                     lines))
    report.verdicts["growth"] = verdict(f"worst {times(most(steps))}", steps, at_most(15))


def compile_time(bench, report):
    ours = seconds(bench.compile_time("coppice"))
    theirs = seconds(bench.compile_time("mlpack")) if "mlpack" in bench.options.peers else None
    share = ratio(ours, theirs)
    report.add("## Compile time", "CPU seconds for a minimal fit and predict at `-O2`.",
               table(["coppice", "mlpack", "ratio"],
                     [[number(ours), number(theirs), times(share)]], 0))
    report.verdicts["compile"] = verdict(times(share), [share], at_most(0.5))
