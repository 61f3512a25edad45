"""Runs bgolly, and reads what it writes without any help from lifelab."""

import re
import subprocess
from pathlib import Path


def golly_rle(bgolly, file, generations, algorithm="QuickLife", rules="."):
    """The rule and the runs at a later generation. bgolly's RLE has no position."""
    steps = ["-m", str(generations)]
    command = [
        bgolly,
        "-q",
        "-q",
        "-M",
        "4000",
        "-a",
        algorithm,
        "-s",
        f"{rules}/",
        *steps,
        "-o",
        "golly.rle",
        str(file),
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return rule_and_runs(Path("golly.rle").read_text())


def rule_and_runs(rle):
    header, *runs = [
        line for line in rle.partition("\n@RULE")[0].splitlines() if not line.startswith("#")
    ]
    return header.split("rule = ")[1], "".join(runs)


def live_cells(runs):
    cells = set()
    x = y = 0
    for count, tag in re.findall(r"(\d*)([bo$])", runs):
        length = int(count or 1)
        if tag == "o":
            cells |= {(x + i, y) for i in range(length)}
        x, y = (0, y + length) if tag == "$" else (x + length, y)
    return cells
