"""The patterns that come with Golly, read where they are installed."""

import subprocess
from pathlib import Path

from command import lifelab, report
from golly import golly_rle, rule_and_runs

HASHLIFE_POPULATIONS = {
    "metapixel-galaxy": ("2^24", 7675465),
    "gotts-dots": ("2^34", 26980694758),
    "metacatacryst": ("2^29", 1761611532),
    "hashlife-oddity2": ("2^20", 2179187),
    "mosquito5": ("2^30", 316325910335107),
    "unlimited-novelty": ("2^17", 533272),
    "demonoid-c512-hashlife-friendly": ("2^19", 105650),
    "Turing-Machine-3-state": ("2^30", 36606),
}


def test_gollys_patterns_after_100_generations(bgolly, golly_patterns):
    files = [
        file
        for folder in ["Life", "Life-Like", "Non-Totalistic", "HashLife"]
        for file in sorted((golly_patterns / folder).rglob("*.*"))
        if file.suffix not in {".lua", ".py", ".zip"}
    ]
    assert len(files) > 150
    for file in files:
        first = report("run", file, "-g", 0)
        end = int(first["generation"]) + 100
        if ".mc" in file.suffixes:
            # Too many cells to list, so both answers go through macrocell.
            steps = ["-i", "100", "-m", str(end)]
            subprocess.run(
                [bgolly, "-q", "-q", "-a", "HashLife", *steps, "-o", "golly.mc", file], check=True
            )
            lifelab("run", file, "-g", 100, "-o", "ours.mc")
            assert nodes_of("ours.mc") == nodes_of("golly.mc"), file
        else:
            plain = as_two_states(file)
            rule = [] if plain == file else ["--rule", "Life"]
            ours = lifelab("run", file, *rule, "-g", 100, "-o", "-").stdout
            assert rule_and_runs(ours) == golly_rle(bgolly, plain, end), file


def test_gollys_patterns_with_states_after_100_generations(bgolly, golly_patterns):
    folders = "Generations WireWorld Loops Other-Rules Margolus Self-Rep Patersons-Worms Turmites"
    files = [
        file
        for folder in folders.split()
        for file in sorted((golly_patterns / folder).rglob("*.*"))
        if file.suffix != ".zip" and "JvN" not in file.parts and "b2ein" not in file.name
    ]
    assert len(files) > 90
    for file in files:
        end = int(report("run", file, "-g", 0)["generation"]) + 100
        algorithm = "Generations" if "Generations" in file.parts else "RuleLoader"
        steps = ["-i", "100", "-m", str(end), "-s", f"{golly_patterns.parent}/Rules/"]
        command = [bgolly, "-q", "-q", "-a", algorithm, *steps, "-o", "golly.mc", file]
        subprocess.run(command, check=True, capture_output=True)
        lifelab("run", file, "-g", 100, "--memory", "500M", "-o", "ours.mc")
        assert nodes_of("ours.mc") == nodes_of("golly.mc"), file


def test_gollys_larger_than_life_patterns(bgolly, golly_patterns):
    files = sorted((golly_patterns / "Larger-than-Life").iterdir())
    assert len(files) > 15
    for file in files:
        generations = 10 if "R500" in file.name else 100
        ours = lifelab("run", file, "-g", generations, "-o", "-").stdout
        assert rule_and_runs(ours) == golly_rle(bgolly, file, generations, "Larger than Life"), file


def as_two_states(file):
    """QuickLife does not read LifeHistory, whose odd states are the live ones."""
    comments, found, rest = file.read_text("latin-1").partition("rule = LifeHistory")
    if not found:
        return file
    runs = rest.partition("\n")[2].translate(str.maketrans("ABCDEF.", "obobobb"))
    Path("plain.rle").write_text(f"{comments}rule = B3/S23{rest.splitlines()[0]}\n{runs}")
    return "plain.rle"


def nodes_of(file):
    text = lifelab("convert", file, "-", "--to", "mc").stdout
    return [line for line in text.splitlines() if not line.startswith("#")]


def test_hashlife_patterns_reach_their_populations(golly_patterns):
    for name, (generations, population) in HASHLIFE_POPULATIONS.items():
        (file,) = golly_patterns.rglob(f"{name}.*")
        assert report("run", file, "-g", generations)["population"] == str(population), name
