"""Opens the pickles that lifelab 0.3 stored."""

import pickle
from pathlib import Path

import lifelab as ll

stored = pickle.loads((Path(__file__).parent / "files/results.pickle").read_bytes())

assert stored["board"] == ll.Board([[0, 1, 0], [0, 0, 0]], rule="B0/S8")
assert set(stored["board_diff"].births) == {(1, 0), (1, 2)}
assert stored["board_diff"].window == (0, 0, 3, 3)
assert stored["census"] == ll.census(soups=3, seed="k_stored", soup_size=(8, 12))
assert (stored["survey"].verdict, stored["survey"].spaceships[0].count) == ("settles", 5)
assert (stored["entry"].name, stored["entry"].period) == ("gosper-gun", 30)
for glider in stored["match"], stored["object"]:
    assert (glider.direction, glider.lane, glider.timing) == ("SE", -1, -5)
assert stored["collision"].result == "nothing"
assert len(stored["collision"].world) == 9
assert not ll.run(stored["collision"].world, stored["collision"].lifespan)
assert (stored["synthesis"].gliders, stored["synthesis"].makes.final_population) == (2, 4)
assert not stored["report"].passed
assert "should die" in str(stored["report"])
