"""`run --until-stable`, `run --trials`, `identify` and `census`."""

import csv
import json
import shutil
import signal
import time
from pathlib import Path

from command import cells, lifelab, refusal, report, start


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def test_run_without_a_count_goes_until_stable():
    result = report("run", "r-pentomino", "-o", "ash.rle")
    assert (result["generation"], result["stable"], result["period"]) == ("1103", True, 2)
    assert report("run", "ash.rle", "-g", 0)["generation"] == "1103"
    assert "Stable, with period 2" in lifelab("run", "r-pentomino").stdout


def test_a_forum_post_is_one_pattern_however_it_comes():
    for post in [
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "[quote]Does it move, or not?[/quote]\nYes:\n[code]\nbo$2bo$3o!\n[/code]",
        "Try bo$2bo$3o! and see",
    ]:
        Path("post.txt").write_text(post)
        for source in (post, "post.txt", "-"):
            assert report("identify", source, input=post)["name"] == "glider", post


def test_the_earlier_of_count_and_stability_ends_a_run():
    early = report("run", "r-pentomino", "-g", 500, "--until-stable")
    assert (early["generation"], early["stable"], early["period"]) == ("500", False, None)
    assert report("run", "diehard", "-g", 500, "--until-stable")["generation"] == "130"
    assert "Not known to be stable" in lifelab("run", "gosper-gun").stdout
    assert "stable" not in report("run", "diehard", "-g", 500)


def test_a_series_ends_where_stability_begins():
    series = rows(lifelab("run", "diehard", "--every", 50).stdout)
    assert [row["generation"] for row in series] == ["0", "50", "100", "130"]


def test_a_checkpoint_past_the_lifespan_still_gives_the_lifespan():
    lifelab("run", "r-pentomino", "-g", 3000, "--checkpoint", "run")
    assert report("run", "r-pentomino", "--checkpoint", "run")["generation"] == "1103"


def test_time_runs_out_at_a_whole_generation():
    chaos = ["--random", "64x64", "--seed", 1, "--grid", "torus", "--rule", "B2/S"]
    result = report(
        "run", *chaos, "-g", "2^70", "--until-stable", "--time-limit", 0.2, "-o", "a.rle", status=1
    )
    assert (result["stopped"], result["stable"]) == ("time", False)
    assert cells("a.rle", "-g", 0) == cells(*chaos, "-g", result["generation"])


def test_identify_prints_a_line_for_each_pattern_and_outlives_a_bad_one():
    result = lifelab(
        "identify", "glider", "missing.rle", "diehard", "gosper-gun", "--json", status=1
    )
    glider, diehard, gun = map(json.loads, result.stdout.splitlines())
    expected = {"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal"}
    assert glider.items() >= (expected | {"apgcode": "xq4_153", "name": "glider"}).items()
    assert diehard.items() >= {"lifespan": "130", "final_population": "0", "objects": {}}.items()
    assert (gun["kind"], gun["period"]) == ("grows", 30)
    assert "missing.rle" in result.stderr


def test_identify_has_details_and_draws_the_periods(tmp_path):
    summary, *details = lifelab(
        "identify", "xp4_37bkic", "--details", "-o", tmp_path / "mold.svg"
    ).stdout.splitlines()
    assert summary + "\n" == lifelab("identify", "xp4_37bkic").stdout
    assert ["Strict", "volatility", "0.53"] in map(str.split, details)
    assert "period 4" in (tmp_path / "mold.svg").read_text()
    found = report("identify", "xp4_37bkic")
    assert (found["mod"], found["cell_periods"]) == (2, {"1": 7, "2": 2, "4": 10})
    assert (found["min_rule"], found["max_population"]) == ("B3/S23", "14")


def test_identify_draws_only_one_oscillator(tmp_path):
    image = tmp_path / "periods.png"
    assert "only an oscillator" in lifelab("identify", "glider", "-o", image, status=1).stderr
    assert "just one" in refusal("identify", "toad", "clock", "-o", image, status=2)
    assert "-o" in refusal("identify", "toad", "--lines", status=2)
    assert ".png" in refusal("identify", "toad", "-o", tmp_path / "periods.rle", status=2)
    assert not image.exists()


def test_identify_says_what_a_gun_emits():
    found = report("identify", "gosper-gun")
    assert (found["growth"], found["names"]) == ("gun", {"xq4_153": "glider"})
    assert found["emits"] == [{"apgcode": "xq4_153", "dx": 1, "dy": 1, "count": 1}]
    assert found["apgcode"].startswith("yl30_1_5_")


def test_identify_says_how_far_it_looked():
    result = lifelab("identify", "acorn", "-g", 100)
    assert result.stdout == "acorn: unknown after 100 generations\n"


def test_a_switch_engine_is_reported_as_growing():
    assert report("identify", "soup:k_reference31876")["kind"] == "grows"
    # Soup 6 of this seed has the same name.
    assert report("census", "--soups", 7, "--seed", "k_reference3187")["growing"] == [6]


def test_the_table_the_csv_and_the_json_of_a_census_agree():
    order = ["census", "--soups", 30, "--seed", "k_example"]
    result = report(*order, "-o", "census.csv")
    table = rows(Path("census.csv").read_text())
    assert {row["apgcode"]: int(row["count"]) for row in table} == result["objects"]
    assert lifelab(*order, "-o", "-").stdout == Path("census.csv").read_text()
    assert f"{result['objects']['xs4_33']}  " in lifelab(*order).stdout
    best = result["longest"][0]
    assert report("run", f"soup:k_example{best['soup']}")["generation"] == best["lifespan"]


def test_a_drawn_seed_gives_the_census_again():
    first = report("census", "--soups", 5)
    assert report("census", "--soups", 5, "--seed", first["seed"]) == first


def test_a_pattern_that_grows_has_no_census():
    assert "grows" in refusal("census", "gosper-gun")


def test_an_interrupted_census_reports_the_soups_that_it_counted():
    process = start("census", "--soups", "1e12", "--seed", "s", "--json", "--checkpoint", "census")
    while not Path("census").exists():
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["stopped"]) == (130, "interrupt")
    again = report("census", "--soups", result["soups"], "--seed", "s", "--checkpoint", "census")
    assert again["objects"] == result["objects"]


def test_each_trial_can_be_run_again_from_its_row():
    grid = ["--random", "24x24", "--grid", "torus"]
    trials = rows(lifelab("run", *grid, "--trials", 2, "--density", "0.2,50%").stdout)
    assert [trial["density"] for trial in trials] == ["0.2", "0.2", "0.5", "0.5"]
    for trial in trials:
        result = report("run", *grid, "--density", trial["density"], "--seed", trial["seed"])
        assert (result["generation"], result["period"]) == (
            trial["generation"],
            int(trial["period"]),
        )
        assert float(trial["final_density"]) == int(result["population"]) / 24**2


def test_a_full_torus_under_b0_has_density_one():
    full = ["--random", "8x8", "--grid", "torus", "--rule", "B012345678/S012345678"]
    assert rows(lifelab("run", *full, "--trials", 1).stdout)[0]["final_density"] == "1"


def test_each_pattern_has_the_time_limit_to_itself():
    slow = "x = 5, y = 4, rule = B2/S\n2o2bo$bo$3bo$o!"
    result = lifelab("identify", slow, "glider", "block", "--time-limit", 1, "--json", status=1)
    first, glider, block = map(json.loads, result.stdout.splitlines())
    assert (first["stopped"], glider["name"], block["name"]) == ("time", "glider", "block")


HEXAGONAL = ["census", "--seed", "k_example", "--rule", "B2/S34H"]


def test_a_hexagonal_census_counts_the_turns_of_an_object_together():
    assert len(report(*HEXAGONAL, "--soups", 300)["objects"]) == 13


def test_a_hexagonal_checkpoint_of_the_first_release_is_counted_alike():
    shutil.copy(Path(__file__).parents[1] / "data/hexagonal-0.1.census", "census")
    order = [*HEXAGONAL, "--soups", 320]
    assert report(*order, "--checkpoint", "census") == report(*order)


def test_a_density_under_a_live_background_is_that_of_the_live_cells():
    start = ["--random", "20x20", "--grid", "torus", "--seed", 1, "--density", 0.9, "-g", 0]
    live = int(report("run", *start)["population"])
    start += ["--rule", "AntiLife"]
    assert int(report("run", *start)["population"]) == 400 - live
    assert rows(lifelab("run", *start, "--trials", 1).stdout)[0]["population"] == str(live)
    assert int(report("plot", *start, "-o", "a.svg")["series"][0]["population"]) == live


def test_trials_on_the_plane_have_no_density():
    start = ["run", "--random", "4x4", "--seed", 1, "--trials", 1]
    assert rows(lifelab(*start).stdout)[0]["final_density"] == ""
    assert report(*start)["trials"][0]["final_density"] is None
    assert "final density" not in lifelab(*start, "-o", "trials.csv").stdout


def test_a_checkpoint_that_0_2_made_under_a_live_background_is_resumed():
    shutil.copy(Path(__file__).parents[1] / "data/live-background-0.2.checkpoint", "old")
    start = ["--random", "6x5", "--density", 0.2, "--seed", 1, "--rule", "B03/S238:T8,8", "-g", 5]
    result = lifelab("run", *start, "--checkpoint", "old", "-o", "-")
    assert "5ob2o$2b6o$b6o$2ob4o$5b3o$2b4o$3b5o$2bobob2o!" in result.stdout


def test_a_long_lived_soup_is_printed_with_its_rule():
    table = lifelab("census", "--soups", 2, "--seed", "a", "--rule", "B36/S238").stdout
    lifespan, *soup = table.partition("Longest-lived:\n")[2].splitlines()[0].split()
    assert report("identify", *soup)["lifespan"] == lifespan


def test_an_apgcode_of_another_rule_gets_a_warning():
    for code in ["xq8_6b7", "xp10_9hr", "xs1_1"]:
        assert "give its --rule" in lifelab("identify", code).stderr
    assert "give its --rule" in lifelab("convert", "xq8_6b7", "-").stderr
    assert lifelab("identify", "xs4_33", "xp2_7", "xq4_153", "xq8_6b7/b367s23").stderr == ""
    assert lifelab("identify", "xq8_6b7", "--rule", "Life").stderr == ""
