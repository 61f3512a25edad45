"""Times lifelab beside other Life programs, or beside itself, and prints Markdown tables.

The exit status is 1 if a program fails, final populations differ or a search has a wrong answer.
"""

import argparse
import math
import platform
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import against_self
import jobs
from against_peers import compare_with_before, compare_with_peers
from against_self import Setup
from gpu import compare_on_gpu
from growth import growth
from install import install_peers
from locations import GOL_ENGINES, INPUTS
from machines import compare_on_machines
from peers import OPTIONAL_PEERS, bgolly_version, other_golly
from process import BenchError
from race import DEFAULT_REPEATS, SLOW_REPEATS, SLOW_SECONDS, Referee
from ranges import compare_on_ranges
from report import print_paragraph
from search import LADDERS, compare_on_searches
from states import compare_on_states
from subject import find_lifelab
from workloads import GROUPS, Inputs, expand

TABLES = against_self.TABLES | jobs.TABLES | {"growth": growth}

EXAMPLES = """examples:
  bench/run --install-peers
  bench/run torus plane --repeats 3
  bench/run soups methuselahs --golly ~/golly-5.1/bgolly
  bench/run plane hashlife --before ~/lifelab-0.2/bin/lifelab
  bench/run plane --self engines threads
  bench/run --search spaceship --qfind ~/qfind/qfind
"""


def main() -> int:
    options = _parse_options()
    referee = Referee(options.repeats)
    status = 0
    try:
        if options.install_peers:
            install_peers(options.peers)
        else:
            _benchmark(options, referee)
    except (BenchError, OSError) as error:
        referee.problems.append(str(error))
    except KeyboardInterrupt:
        status = 130
    for problem in referee.problems:
        print(f"bench: {problem}", file=sys.stderr)
    return status or int(bool(referee.problems))


def _parse_options() -> argparse.Namespace:
    optional_peers = [peer.name for peer in OPTIONAL_PEERS]
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("workloads", nargs="*", type=_group, metavar="WORKLOAD", help=_any_of(list(GROUPS)))
    add("--lifelab", type=Path, metavar="PATH", help="the binary (default: build the release one)")
    add("--seed", type=int, default=1, metavar="N", help="for the random inputs (default: 1)")
    add(
        "--scale",
        type=_factor,
        default=1,
        metavar="F",
        help="multiplies the cells of random inputs, the generations of others, and the soups; "
        "below 1 it leaves out the longer searches",
    )
    add(
        "--repeats",
        type=_positive,
        metavar="N",
        help=f"runs of each program (default: {DEFAULT_REPEATS}, "
        f"or {SLOW_REPEATS} for one that takes over {SLOW_SECONDS} s)",
    )
    add(
        "--peers",
        nargs="*",
        choices=["bgolly", *optional_peers],
        default=optional_peers,
        metavar="PEER",
        help=f"{_any_of(optional_peers)}; bgolly always runs",
    )
    add("--golly", type=Path, metavar="PATH", help="another version's bgolly, as one more peer")
    add("--before", type=Path, metavar="PATH", help="compare only with this other lifelab binary")
    add("--install-peers", action="store_true", help="install --peers under build/peers/ and exit")
    add(
        "--self",
        dest="tables",
        nargs="*",
        choices=TABLES,
        metavar="TABLE",
        help=f"compare lifelab with itself: {_any_of(list(TABLES))}",
    )
    add("--machines", action="store_true", help="compare on large constructions, with StreamLife")
    add("--machines-folder", type=Path, metavar="PATH", help="with those that Golly does not have")
    add("--states", action="store_true", help="compare on Generations and rule tables")
    add("--ranges", action="store_true", help="compare on Larger than Life")
    add("--gpu", action="store_true", help="compare the gpu engine with one core")
    add(
        "--search",
        nargs="*",
        choices=LADDERS,
        metavar="KIND",
        help=f"time searches with known answers: {_any_of(list(LADDERS))}",
    )
    for kind, ladder in LADDERS.items():
        add(f"--{ladder.peer}", type=Path, metavar="PATH", help=f"the peer for --search {kind}")
    add(
        "--timeout",
        type=_positive,
        default=10,
        metavar="SECONDS",
        help="for each run of --self engines, --machines or --states (default: %(default)s)",
    )
    return parser.parse_args()


def _any_of(names: list[str]) -> str:
    return f"any of {', '.join(names)} (default: all)"


def _group(text: str) -> str:
    # With `choices`, argparse would refuse an empty list of workloads.
    if text not in GROUPS:
        raise argparse.ArgumentTypeError(f"{text!r} is none of {', '.join(GROUPS)}")
    return text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _factor(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")


def _benchmark(options: argparse.Namespace, referee: Referee) -> None:
    needs_bgolly = options.tables is None and options.search is None
    needs_bgolly &= not options.before and not options.gpu
    for program in ["time", "bgolly"] if needs_bgolly else ["time"]:
        if not shutil.which(program):
            raise BenchError(f"{program} is not installed; run `scripts/setup bench`")
    INPUTS.mkdir(parents=True, exist_ok=True)
    inputs = Inputs(find_lifelab(options.lifelab), options.seed, options.scale)
    if options.before:
        before = find_lifelab(options.before)
        _print_conditions([f"before: {before.version}"], referee, inputs)
        workloads = [inputs.workload(name) for name in expand(options.workloads)]
        compare_with_before(referee, inputs.lifelab, before, workloads)
    elif options.machines or options.machines_folder:
        has_peer = "gol_engines" in options.peers and GOL_ENGINES.exists()
        _print_conditions([], referee, inputs)
        compare_on_machines(referee, inputs, options.machines_folder, has_peer, options.timeout)
    elif options.states:
        _print_conditions([], referee, inputs)
        compare_on_states(referee, inputs, options.timeout)
    elif options.ranges:
        _print_conditions([], referee, inputs)
        compare_on_ranges(referee, inputs)
    elif options.gpu:
        _print_conditions([], referee, inputs)
        compare_on_gpu(referee, inputs, rebuilds=options.lifelab is None)
    elif options.search is not None:
        _print_conditions([], referee, inputs)
        compare_on_searches(referee, inputs, options.search, vars(options))
    elif options.tables is None:
        _run_against_peers(options, referee, inputs)
    else:
        _print_conditions([], referee, inputs)
        setup = Setup(referee, inputs, expand(options.workloads), options.timeout)
        for table in options.tables or TABLES:
            TABLES[table](setup)


def _run_against_peers(options: argparse.Namespace, referee: Referee, inputs: Inputs) -> None:
    wanted = [peer for peer in OPTIONAL_PEERS if peer.name in options.peers]
    peers = [peer for peer in wanted if peer.driver.exists()]
    if options.golly:
        peers.insert(0, other_golly(options.golly))
    versions = [f"bgolly {bgolly_version()}", *(f"{peer.name} {peer.version()}" for peer in peers)]
    _print_conditions(versions, referee, inputs)
    if absent := [peer.name for peer in wanted if peer not in peers]:
        print_paragraph(f"Not installed: {', '.join(absent)}. See `bench/run --install-peers`.")
    workloads = [inputs.workload(name) for name in expand(options.workloads)]
    compare_with_peers(referee, inputs.lifelab, peers, workloads)


def _print_conditions(versions: list[str], referee: Referee, inputs: Inputs) -> None:
    runs = f"best of {referee.repeats or DEFAULT_REPEATS}"
    if referee.repeats is None:
        runs += f" (of {SLOW_REPEATS} where a run takes over {SLOW_SECONDS} s)"
    print_paragraph("; ".join([_cpu_model(), inputs.lifelab.version, *versions]) + ".")
    print_paragraph(f"Whole process and one thread unless stated, {runs}, seed {inputs.seed}.")
    if inputs.scale != 1:
        print_paragraph(f"The inputs are {inputs.scale:g} times their usual size.")


def _cpu_model() -> str:
    found = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else platform.machine()
