"""draw_chart.py FILE ROWS: draws coppice's lead in fitting. ROWS is JSON, from suites/cart.py."""

import json
import sys

import matplotlib
from matplotlib.figure import Figure

PANELS = {"exact": "over the fastest exact peer", "histogram": "over the fastest histogram peer"}
DEPTHS = {8: ("depth 8", "#8fbf9f", -0.2), "full": ("fully grown", "#22603c", 0.2)}


def draw_panel(axes, rows, titles, kind):
    for depth, (label, colour, offset) in DEPTHS.items():
        shown = [row for row in rows if row["depth"] == depth and row[kind]]
        bars = axes.barh([titles.index(row["title"]) + offset for row in shown],
                         [row[kind] for row in shown], 0.38, color=colour, label=label)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
    axes.axvline(1, color="#444444", linewidth=0.8, linestyle=":")
    axes.set_title(PANELS[kind], loc="left", fontsize=10)
    axes.set_xlabel("times faster (dotted line: equal speed)")
    axes.margins(x=0.12, y=0.02)
    axes.spines[["top", "right"]].set_visible(False)


def main(path, rows):
    matplotlib.rcParams.update({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "coppice"})
    titles = list(dict.fromkeys(row["title"] for row in rows))
    figure = Figure((9, 1.3 + 0.38 * len(titles)), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, kind in zip(panels, PANELS):
        draw_panel(axes, rows, titles, kind)
    panels[0].set_yticks(range(len(titles)), titles)
    panels[0].invert_yaxis()
    figure.suptitle("coppice's lead in fitting one CART tree on one thread", fontweight="bold")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower left", ncols=2,
                  frameon=False)
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
