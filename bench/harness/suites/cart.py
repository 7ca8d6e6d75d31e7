"""Fitting CART trees beside the peers."""

from typing import NamedTuple

from .. import peers, workloads
from ..report import least, mean, number, ratio, seconds, table, times, work
from ..targets import verdict

DEPTHS = (8, "full")
PEERS = peers.EXACT | peers.HISTOGRAM


class Race(NamedTuple):
    """One workload at one depth."""

    title: str
    depth: object
    ours: dict
    theirs: dict  # by peer

    def lead(self, rivals):
        """How many times faster coppice is than the fastest of `rivals`."""
        return ratio(least(seconds(self.theirs.get(peer)) for peer in rivals), seconds(self.ours))


def races(bench, tables):
    for name, title in bench.chosen(tables).items():
        for depth in DEPTHS:
            # LightGBM needs a limit on its leaves.
            able = [peer for peer in PEERS if (peer, depth) != ("lightgbm", "full")]
            theirs = bench.cart_peers(name, depth, [p for p in able if p in bench.options.peers])
            yield Race(title, depth, bench.cart(name, depth), dict.fromkeys(able) | theirs)


def is_complete(rows, tables, rivals):
    results = [result for row in rows for peer, result in row.theirs.items() if peer in rivals]
    return len(rows) == len(tables) * len(DEPTHS) and all(results)


def judge(leads, mean_wanted, least_wanted, complete):
    def holds(known):
        return mean(known) >= mean_wanted and min(known) >= least_wanted

    measured = f"mean {times(mean(leads))}, least {times(least(leads))}"
    return verdict(measured, leads, holds, complete)


def results_table(rows, show):
    return table(["workload", "depth", "coppice", *PEERS.values()],
                 [[row.title, row.depth, show(row.ours), *(show(row.theirs.get(p)) for p in PEERS)]
                  for row in rows])


def leads_table(rows):
    groups = {"fastest exact": peers.EXACT, "fastest histogram": peers.HISTOGRAM}
    groups |= {title: [peer] for peer, title in PEERS.items()}
    lines = [[row.title, row.depth, *(times(row.lead(group)) for group in groups.values())]
             for row in rows]
    means = [times(mean(row.lead(group) for row in rows)) for group in groups.values()]
    return table(["workload", "depth", *groups], [*lines, ["geometric mean", "", *means]])


def run(bench, report, suite, tables):
    rows = list(races(bench, tables))
    report.add(
        "CPU seconds on one thread. A workload is given as (rows x features, classes).",
        results_table(rows, lambda result: number(seconds(result))),
        "How many times faster coppice is:", leads_table(rows),
        "Leaves / training error (the share of wrong labels, or the mean squared error). XGBoost "
        "and LightGBM regress on the class number, so on more than two classes their trees differ.",
        results_table(rows, work))
    for kind, rivals, wanted in (("exact", peers.EXACT, (10, 4)),
                                 ("histogram", peers.HISTOGRAM, (5, 2))):
        leads = [row.lead(rivals) for row in rows]
        complete = is_complete(rows, tables, rivals)
        report.verdicts[f"{suite} {kind}"] = judge(leads, *wanted, complete)
    report.chart += [{"title": row.title, "depth": row.depth, "exact": row.lead(peers.EXACT),
                      "histogram": row.lead(peers.HISTOGRAM)} for row in rows]


def standard(bench, report):
    report.add("## CART fit")
    run(bench, report, "fit", workloads.STANDARD)


def unseen(bench, report):
    report.add("## CART fit on workloads that coppice was not tuned to")
    run(bench, report, "unseen", workloads.UNSEEN)
