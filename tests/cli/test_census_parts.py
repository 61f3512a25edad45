"""`census --symmetry`, `--soup-size`, `--first` and `--merge`."""

import csv
import gzip
import hashlib
import json
import shutil
from pathlib import Path

import pytest
from command import cells, lifelab, refusal, report

STORED = Path(__file__).parents[1] / "compatibility/0.1/files"

# Catagolue's symmetries: the start, and the maps of (x, y).
SYMMETRIES = {
    "C1": ("all", []),
    "C2_1": ("all", [lambda x, y: (-x, -y)]),
    "C2_2": ("all", [lambda x, y: (-x, -1 - y)]),
    "C2_4": ("all", [lambda x, y: (-1 - x, -1 - y)]),
    "C4_1": ("all", [lambda x, y: (y, -x)]),
    "C4_4": ("all", [lambda x, y: (y, -1 - x)]),
    "D2_+1": ("all", [lambda x, y: (x, -y)]),
    "D2_+2": ("all", [lambda x, y: (x, -1 - y)]),
    "D2_x": ("upper", [lambda x, y: (y, x)]),
    "D4_+1": ("all", [lambda x, y: (x, -y), lambda x, y: (-x, y)]),
    "D4_+2": ("all", [lambda x, y: (x, -y), lambda x, y: (-1 - x, y)]),
    "D4_+4": ("all", [lambda x, y: (x, -1 - y), lambda x, y: (-1 - x, y)]),
    "D4_x1": (lambda x, y: (y, -x), [lambda x, y: (y, x), lambda x, y: (-y, -x)]),
    "D4_x4": (lambda x, y: (y, -1 - x), [lambda x, y: (y, x), lambda x, y: (-1 - y, -1 - x)]),
    "D8_1": ("upper", [lambda x, y: (y, x), lambda x, y: (y, -x)]),
    "D8_4": ("upper", [lambda x, y: (y, x), lambda x, y: (y, -1 - x)]),
}


def hashed(name, width=16):
    bits = f"{int(hashlib.sha256(name.encode()).hexdigest(), 16):0256b}"
    return {(n % width, n // width) for n, bit in enumerate(bits) if bit == "1"}


def soup(name):
    return cells(f"soup:{name}", "-g", 0)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_is_its_start_with_all_its_images(symmetry):
    start, maps = SYMMETRIES[symmetry]
    expected = {(x, y) for x, y in hashed("k0") if start == "all" or x >= y}
    if callable(start):
        expected |= {start(x, y) for x, y in hashed("k0") if x <= y}
    while images := {each(*cell) for each in maps for cell in expected} - expected:
        expected |= images
    assert soup(f"{symmetry}/k0") == expected


def test_long_soups_and_the_one_that_lies_on_its_side():
    for width in (32, 64, 128, 256):
        assert soup(f"{256 // width}x{width}/k0") == hashed("k0", width)
    assert soup("C2_2/l_0") == hashed("l_0") | {(-1 - x, -y) for x, y in hashed("l_0")}
    assert report("run", "soup:C2_2/l_0", "--grid", "torus", "-g", 0)["rule"] == "B3/S23:T32,31"


def test_what_precedes_a_slash_is_a_symmetry_in_any_case():
    assert soup("d8_1/k0") == soup("D8_1/k0") != hashed("d8_1/k0")
    assert "'D8_2' is not a soup symmetry" in refusal("run", "soup:D8_2/k0", "-g", 0)
    assert soup("C1/D8_1/k0") == hashed("D8_1/k0")


def test_a_seed_must_be_utf_8():
    assert "not UTF-8" in refusal("census", "--soups", 1, "--seed", "k\udcff", "-o", "a.json")
    assert part(0, 1, seed="kÿ生")["seed"] == "kÿ生"


@pytest.mark.parametrize(
    "choice",
    [
        ["--seed", "D8_1/k"],
        ["--seed", "k", "--symmetry", "c4_4"],
        ["--seed", "k", "--soup-size", "8x32"],
        ["--seed", "k", "--soup-size", 9, "--symmetry", "D8_1"],
    ],
)
def test_the_table_names_soups_that_can_be_run(choice):
    lifespan, name = lifelab("census", "--soups", 1, "--first", 7, *choice).stdout.split()[-2:]
    assert report("run", name)["generation"] == lifespan


def part(first, soups, *more, seed="k"):
    return report("census", "--seed", seed, "--first", first, "--soups", soups, *more)


@pytest.mark.parametrize(("width", "height"), [(1, 9), (16, 16), (37, 23), (1023, 3)])
def test_a_soup_of_another_size_takes_its_bits_from_a_chain_of_hashes(width, height):
    digest, bits = b"k0", ""
    while len(bits) < width * height:
        digest = hashlib.sha256(digest).digest()
        bits += "".join(f"{byte:08b}" for byte in digest)
    expected = {(n % width, n // width) for n in range(width * height) if bits[n] == "1"}
    assert soup(f"C1-{width}x{height}/k0") == expected
    assert soup(f"D2_+2-{width}x{height}/k0") == expected | {(x, -1 - y) for x, y in expected}


@pytest.mark.parametrize(
    ("size", "symmetry"), [("20x12", "C1"), ("2x128", "C4_4"), ("2x700", "C1")]
)
def test_a_census_of_sized_soups_counts_the_soups_of_that_name(size, symmetry):
    result = part(0, 1, "--soup-size", size, "--symmetry", symmetry)
    assert result["soup_size"] == size
    assert result["objects"] == report("census", f"soup:{symmetry}-{size}/k0")["objects"]


def test_the_soup_size_is_stored_and_checked():
    part(0, 2, "--soup-size", 9, "-o", "a.json")
    part(2, 2, "--soup-size", 9, "--checkpoint", "b")
    assert report("census", "--merge", "a.json", "b") == part(0, 4, "--soup-size", "9x9")
    resume = ["census", "--seed", "k", "--first", 2, "--checkpoint", "b"]
    assert "another soup size, '9x9'" in refusal(*resume)
    assert part(0, 2, "--soup-size", 16) == part(0, 2)
    for options, cause in [
        (["8x9", "--symmetry", "D2_x"], "needs a square"),
        (["8", "--symmetry", "4x64"], "its own size"),
        (["1025"], "1 to 1024"),
        (["big"], "not a size"),
    ]:
        assert cause in refusal("census", "--soup-size", *options, status=2)


def test_rows_give_the_period_the_speed_and_the_smallest_population():
    result = report("census", "r-pentomino")
    assert (result["periods"]["xp2_7"], result["populations"]["xs6_696"]) == (2, "6")
    assert result["speeds"] == {"xq4_153": "c/4 diagonal"}
    for name, facts in [("lwss", ["4", "c/2 orthogonal", "9"]), ("pulsar", ["3", "", "48"])]:
        _, row = csv.reader(lifelab("census", name, "-o", "-").stdout.splitlines())
        assert row[-3:] == facts
    stored = report("census", "--merge", STORED / "life.census")
    assert stored["populations"]["xq4_153"] == "5"


def test_files_of_both_kinds_merge_and_say_what_is_missing():
    part(2, 4, "-o", "a.json")
    part(6, 3, "--checkpoint", "b")
    part(9, 5, "-o", "c.json")
    result = lifelab("census", "--merge", "c.json", "a.json", "-o", "ac.json")
    assert "lacks soups 6 to 8" in result.stderr
    assert result.stdout.startswith("Soups 9, First 2, Seed k, ")
    assert "Without soups 6 to 8" in result.stdout
    assert json.loads(Path("ac.json").read_text())["gaps"] == [{"first": 6, "soups": 3}]
    assert report("census", "--merge", "b", "ac.json") == part(2, 12)


@pytest.mark.parametrize(
    ("first", "other", "cause"),
    [
        (1, [], "both hold soup 1"),
        (2, ["--symmetry", "D2_x"], "symmetries differ: 'C1' and 'D2_x'"),
        (2, ["--soup-size", 8], "soup sizes differ: '16x16' and '8x8'"),
        (2, ["--rule", "HighLife"], "rules differ: 'B3/S23' and 'B36/S23'"),
        (2, ["-g", 50], "limits differ: 100000 and 50"),
    ],
)
def test_a_merge_names_the_two_files_that_do_not_fit(first, other, cause):
    part(0, 2, "-o", "a.json")
    part(first, 2, *other, "--checkpoint", "b")
    message = refusal("census", "--merge", "a.json", "b")
    assert "a.json and b: " in message
    assert cause in message


def test_a_merge_refuses_other_files():
    good = part(0, 2, "-o", "table.csv", "--checkpoint", "saved")
    text = json.dumps(good)
    for content, cause in [
        ("", "empty"),
        ("3o!", "neither the JSON nor the checkpoint"),
        (Path("table.csv").read_text(), "-o FILE.json"),
        (Path("saved").read_text()[:-9], "damaged"),
        (text[:-9], "cut short"),
        (text + text, "not one whole JSON object"),
        (json.dumps(report("census", "block")), "of a pattern"),
        (json.dumps(report("identify", "block")), "not the JSON of a census"),
        (json.dumps(good | {"seed": "other"}), "seeds differ"),
        (json.dumps(good | {"soups": -2}), "'-2' is not a count"),
        (json.dumps(good | {"samples": {}}), "damaged"),
        (text.replace("xs4_33", "xs4,33"), "'xs4,33' is not an apgcode"),
        (json.dumps(good | {"gaps": [{"first": 7, "soups": 1}]}), "gaps"),
    ]:
        Path("file").write_text(content)
        assert cause in refusal("census", "--merge", "saved", "file")
    assert "No such file" in refusal("census", "--merge", "missing.json")


def test_json_merges_as_shells_and_editors_save_it():
    result = part(0, 2)
    text = json.dumps(result, indent=2, sort_keys=True).replace("\n", "\r\n")
    for data in (text.encode("utf-16"), text.encode("utf-8-sig"), gzip.compress(text.encode())):
        Path("file").write_bytes(data)
        assert report("census", "--merge", "file") == result


def test_the_files_of_the_first_release_merge():
    shutil.copy(STORED / "life.census", "old")
    part(100, 5, "-o", "new.json", seed="k_stored")
    assert report("census", "--merge", "new.json", "old") == part(0, 105, seed="k_stored")
    added = ("symmetry", "limit", "first", "gaps", "growth")
    old = {key: value for key, value in part(0, 2).items() if key not in added}
    Path("old.json").write_text(json.dumps(old))
    part(2, 2, "-o", "new.json")
    assert report("census", "--merge", "old.json", "new.json") == part(0, 4)
    part(2, 2, "-g", 5, "-o", "new.json")
    assert "limits differ" in refusal("census", "--merge", "old.json", "new.json")


def test_json_without_a_limit_is_known_by_the_soups_that_it_gave_up():
    old = part(0, 2, "-g", 5)
    assert old.pop("limit") and old["unsettled"] == [0, 1]
    Path("old.json").write_text(json.dumps(old))
    part(2, 2, "-o", "new.json")
    assert "was given up" in refusal("census", "--merge", "new.json", "old.json")
    part(2, 2, "-g", 5, "-o", "new.json")
    assert report("census", "--merge", "new.json", "old.json") == part(0, 4, "-g", 5)


def test_growing_soups_have_their_codes_in_every_file():
    code = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
    late = part(31876, 2, "--checkpoint", "late", seed="k_reference")
    assert (late["growing"], late["growth"]) == ([31876], {code: [31876]})
    part(31875, 1, "-o", "early.json", seed="k_reference")
    assert f"{code}: 31876\n" in lifelab("census", "--merge", "late", "early.json").stdout


def test_a_puffer_that_is_hard_to_take_out_of_its_soup_has_a_code():
    ((code, soups),) = part(864, 1, "--rule", "Morley", "--symmetry", "D2_+1")["growth"].items()
    assert (code[:6], soups) == ("yl170_", [864])


def test_a_checkpoint_of_the_first_release_gains_its_growth_codes():
    shutil.copy(STORED / "growing.census", "old")
    order = ["--rule", "Morley"]
    fresh = part(0, 7, *order, seed="k_stored4")
    assert list(fresh["growth"].values()) == [[6]]
    assert report("census", "--merge", "old") == fresh
    assert part(0, 7, *order, "--checkpoint", "old", seed="k_stored4") == fresh


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--symmetry D8_2", "choose from C1 C2_1"),
        ("--first 5", "--first needs --seed"),
        ("--seed k --first -1", "--first"),
        ("block --symmetry D8_1", "is for soups"),
        ("--merge a.json --soups 5", "--soups cannot be used with --merge"),
    ],
)
def test_bad_usage(line, cause):
    assert cause in refusal("census", *line.split(), status=2)


def test_a_census_keeps_a_rule_file_with_more_states():
    rule = Path("Aging.rule")
    rule.write_text(
        "@RULE Aging\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
        "var a={0,1,2}\nvar b=a\n1,a,b,2\n"
    )
    census = ["census", "--rule", "Aging", "--rules", ".", "--seed", "a", "--soup-size", "3x3"]
    first = report(*census, "--soups", 1, "--checkpoint", "a.part", "-o", "a.json")
    assert first["objects"]
    rule.write_text(rule.read_text() + "2,a,b,0\n")
    assert "another rule" in refusal(*census, "--soups", 2, "--checkpoint", "a.part")
    lifelab(*census, "--soups", 1, "--first", 1, "-o", "b.json")
    assert "rule" in refusal("census", "--merge", "a.json", "b.json")
    rule.unlink()
    assert report("census", "--merge", "a.json") == report("census", "--merge", "a.part") == first
