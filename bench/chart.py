"""Draws the table of peers in docs/performance.md, so that the chart has no figures of its own."""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure

from locations import ROOT

PAGE = ROOT / "docs/performance.md"
COLORS = {"bgolly": "#999999", "Golly": "#009e73", "lifelib": "#e69f00", "gol_engines": "#0072b2"}


class Lead(NamedTuple):
    workload: str
    best_peer: str
    ratio: str  # such as "2.1×"

    @property
    def factor(self) -> float:
        return float(self.ratio.rstrip("×"))


def leads_in(markdown: str) -> list[Lead]:
    table = next(part for part in markdown.split("\n\n") if "| Lead |" in part)
    lines = [re.sub(r"[`*]", "", line).split("|")[1:-1] for line in table.splitlines()]
    header, _, *rows = [[cell.strip() for cell in line] for line in lines]
    peers = header[header.index("Generations") + 1 : header.index("lifelab")]
    leads = []
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        _, best_peer = min((float(row[peer]), peer) for peer in peers if row[peer].strip("-"))
        leads.append(Lead(row["Workload"].split(":")[0], best_peer, row["Lead"]))
    return leads


def chart_of(leads: list[Lead]) -> Figure:
    figure = Figure(figsize=(8, 1 + 0.28 * len(leads)), layout="constrained")
    axes = figure.subplots()
    for peer in sorted({lead.best_peer for lead in leads}):
        rows = {y: lead for y, lead in enumerate(leads) if lead.best_peer == peer}
        # Bars start at the peer's speed, so one that loses to it points left.
        lengths = [lead.factor - 1 for lead in rows.values()]
        color = COLORS[peer.split()[0]]  # A column's name may end in a version.
        bars = axes.barh(list(rows), lengths, left=1, color=color, label=peer)
        axes.bar_label(bars, [lead.ratio for lead in rows.values()], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    factors = [lead.factor for lead in leads]
    # With room for the labels at the bars' ends.
    limits = min(0.9, min(factors) / 1.4), max(20, max(factors) * 1.4)
    axes.set(xscale="log", xlim=limits, ylim=(len(leads) - 0.4, -0.6))
    axes.set_xticks([1, 2, 5, 10, 20], ["1×", "2×", "5×", "10×", "20×"])
    axes.set_yticks(range(len(leads)), [lead.workload for lead in leads])
    axes.set_xlabel("lifelab's speed as a multiple of the best peer's (logarithmic)")
    axes.minorticks_off()
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.legend(title="The best peer", loc="lower right", frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=ROOT / "docs/images/speed.svg")
    # Text stays text, and the same table gives the same file.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "lifelab"}):
        chart = chart_of(leads_in(PAGE.read_text()))
        chart.savefig(parser.parse_args().output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
