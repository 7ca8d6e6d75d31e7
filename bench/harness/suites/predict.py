"""Prediction, with the trees that the `fit` suite grows."""

from .. import workloads
from ..report import count, get, least, most, number, ratio, row_ns, table, times
from ..targets import at_most, verdict
from .cart import DEPTHS, PEERS, is_complete, judge, races

ORDERS = ("row-major", "column-major")


def peer_ns(result):
    return least(row_ns(result, order) for order in ORDERS)


def lead(row, order):
    return ratio(least(map(peer_ns, row.theirs.values())), row_ns(row.ours, order))


def line(row):
    return [row.title, row.depth,
            *(number(row_ns(row.ours, layout)) for layout in (*ORDERS, "one-row")),
            *(number(peer_ns(row.theirs.get(peer))) for peer in PEERS),
            *(times(lead(row, order)) for order in ORDERS)]


def run(bench, report):
    rows = list(races(bench, workloads.STANDARD))
    header = ["workload", "depth", *ORDERS, "one row a call", *PEERS.values(),
              *(f"lead, {order}" for order in ORDERS)]
    report.add("## Prediction",
               "CPU nanoseconds a row, for rows drawn at random from the training rows. The first "
               "three figures are coppice's. Each peer is shown in its faster storage order.",
               table(header, map(line, rows)))
    leads = [lead(row, order) for row in rows for order in ORDERS]
    report.verdicts["predict"] = judge(leads, 2, 1, is_complete(rows, workloads.STANDARD, PEERS))
    allocations = [get(row.ours, "one-row", "allocations") for row in rows]
    report.verdicts["one row"] = verdict(
        f"{count(most(allocations))} allocations", allocations, at_most(0),
        complete=len(rows) == len(workloads.STANDARD) * len(DEPTHS))
