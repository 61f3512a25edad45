"""Draws the table of peers in docs/performance.md, so that the chart has no figures of its own."""

import argparse
import re
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from locations import ROOT

PAGE = ROOT / "docs/performance.md"
COLORS = {"lifelab": "#0072b2", "lifelib": "#e69f00", "gol_engines": "#999999"}
BAR = 0.27


def speeds_in(markdown: str) -> dict[str, dict[str, str]]:
    """For each workload, the speeds that the table gives, such as {"lifelib": "2.1×"}."""
    table = next(part for part in markdown.split("\n\n") if "| gol_engines |" in part)
    header, _, *rows = [re.sub(r"[`*]", "", line).split("|")[1:-1] for line in table.splitlines()]
    return {
        row[0].split(":")[0].strip(): {
            program.strip(): speed.strip()
            for program, speed in zip(header, row, strict=True)
            if program.strip() in COLORS and speed.strip()
        }
        for row in rows
    }


def chart_of(speeds: dict[str, dict[str, str]]) -> Figure:
    figure = Figure(figsize=(8, 1 + 0.5 * len(speeds)), layout="constrained")
    axes = figure.subplots()
    for place, (program, color) in enumerate(COLORS.items()):
        known = {y: row[program] for y, row in enumerate(speeds.values()) if program in row}
        heights = [y + (place - 1) * BAR for y in known]
        # Bars start at bgolly's speed, so one that loses to it points left.
        lengths = [float(speed.rstrip("×")) - 1 for speed in known.values()]
        bars = axes.barh(heights, lengths, BAR, left=1, color=color, label=program)
        axes.bar_label(bars, list(known.values()), padding=3, fontsize=8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlim=(0.6, 1000), ylim=(len(speeds) - 0.5, -0.6))
    axes.set_xticks([1, 3, 10, 30, 100, 300], ["1×", "3×", "10×", "30×", "100×", "300×"])
    axes.set_yticks(range(len(speeds)), list(speeds))
    axes.set_xlabel("Speed on one thread, as a multiple of bgolly 3.3's (logarithmic)")
    axes.minorticks_off()
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=ROOT / "docs/images/speed.svg")
    # Text stays text, and the same table gives the same file.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "lifelab"}):
        chart = chart_of(speeds_in(PAGE.read_text()))
        chart.savefig(parser.parse_args().output, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
