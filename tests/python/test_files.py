import os
import warnings

import pytest

import lifelab
from lifelab import ParseError, builtin, from_text, load, random_world, run, save, to_text

GLIDER = builtin("glider")


@pytest.mark.filterwarnings("ignore:the pattern lies past")
@pytest.mark.parametrize("as_path", [lambda path: path, str, os.fsencode])
@pytest.mark.parametrize("name", ["a.rle", "b.mc.gz", "é ✓.rle", os.fsdecode(b"\xff.rle")])
def test_a_file_keeps_the_world(tmp_path, as_path, name):
    world = run(GLIDER.with_rule("HighLife"), 2**70)
    save(world, as_path(tmp_path / name))
    again = load(as_path(tmp_path / name))
    assert (again, again.generation, again.info) == (world, 2**70, world.info)


def test_formats_by_name(tmp_path):
    save(set(GLIDER), tmp_path / "glider.txt", "life106")
    assert (tmp_path / "glider.txt").read_text() == to_text(set(GLIDER), "life106")
    assert from_text("bo$2bo$3o!") == GLIDER
    with pytest.raises(ValueError, match="not text"):
        to_text(GLIDER, "pbm")


def test_text_of_many_chunks():
    soup = random_world(2048, 2048, 0.5, 1)
    assert from_text(to_text(soup)) == soup


def test_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.rle"):
        load(tmp_path / "absent.rle")
    with pytest.raises(IsADirectoryError):
        load(tmp_path)
    with pytest.raises(FileNotFoundError):
        save(GLIDER, tmp_path / "absent/glider.rle")
    with pytest.raises(ValueError, match="null"):
        save(GLIDER, f"{tmp_path}/glider\0.rle")
    with pytest.raises(ParseError) as caught:
        from_text("x = 3, y = 3\nbo$2b?o!")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("text", 2, 6)
    assert list(tmp_path.iterdir()) == []


def test_a_warning_that_is_an_error_leaves_no_file(tmp_path):
    world = GLIDER.with_rule("HighLife")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(UserWarning, match="B36/S23"):
            save(world, tmp_path / "glider.csv")
    assert list(tmp_path.iterdir()) == []


def test_a_rule_replaces_the_files_own(tmp_path):
    (tmp_path / "a.rle").write_text("x = 3, y = 1, rule = NoSuchRule\n3o!")
    world = lifelab.load(tmp_path / "a.rle", rule="HighLife:T8,8")
    assert (world.rule_with_suffix, len(world)) == ("B36/S23:T8,8", 3)


def test_history_keeps_its_states_until_a_rule_drops_them():
    text = "x = 4, y = 1, rule = LifeHistory\nABCF!"
    assert from_text(text).populations == {1: 1, 2: 1, 3: 1, 6: 1}
    for world in (from_text(text, rule="Life"), from_text(text).with_rule("Life")):
        assert world == lifelab.World({(0, 0), (2, 0)})
    boards = [lifelab.Board(from_text(text))]
    assert lifelab.run_batch(boards, 0, rule="Life").tolist() == [[[1, 0, 1, 0]]]


def test_read_as_says_what_a_file_means():
    with pytest.raises(ParseError, match="read_as=pairs"):
        from_text("0 1\n1 0\n1 1")
    assert [len(from_text("0 1\n1 0\n1 1", read_as=form)) for form in ("pairs", "board")] == [3, 4]
    with pytest.raises(ValueError, match="choose pairs"):
        from_text("0 1", read_as="rows")


def test_a_run_goes_on_from_its_checkpoint(tmp_path):
    start, path = lifelab.builtin("r-pentomino"), tmp_path / "run"
    lifelab.run(start, 500, checkpoint=path)
    seen = []
    last = lifelab.run(start, 600, checkpoint=path, progress=lambda done, _: seen.append(done))
    assert last == lifelab.run(start, 600) == lifelab.load(path)
    assert min(seen) >= 500
    assert lifelab.run_until_stable(start, checkpoint=path).world.generation == 1103
    with pytest.raises(ValueError, match="checkpoint"):
        lifelab.run(lifelab.builtin("acorn"), 2000, checkpoint=path)
