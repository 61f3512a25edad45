"""How time and memory grow with the size of each workload."""

from dataclasses import replace

from against_self import Setup
from jobs import census_entrant
from report import figure, print_table, ratio

HEADER = ["Workload", "Seconds", "At 10x", "Growth", "Peak MiB", "At 10x", "Growth"]


def growth(setup: Setup) -> None:
    lifelab = setup.lifelab
    sizes = setup.inputs, replace(setup.inputs, scale=10 * setup.inputs.scale)
    pairs = {
        name: [lifelab.entrant(size.workload(name).arguments) for size in sizes]
        for name in setup.workload_names
    }
    pairs["census"] = [census_entrant(lifelab, size) for size in sizes]
    rows = []
    for name, entrants in pairs.items():
        usual, large = setup.referee.race(name, entrants)
        row = [name]
        for before, after in (
            (usual.seconds, large.seconds),
            (usual.peak_bytes / 2**20, large.peak_bytes / 2**20),
        ):
            row += [figure(before), figure(after), ratio(after, before)]
        rows.append(row)
    print_table("Ten times the cells, generations or soups", HEADER, rows)
