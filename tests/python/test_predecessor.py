import pytest

from lifelab import builtin, complete, predecessor, random_world, run, shape


def test_a_predecessor_becomes_the_world():
    glider = builtin("glider")
    assert run(predecessor(glider), 1) == glider
    assert run(predecessor(glider, 2, margin=2), 2) == glider
    assert run(predecessor({(0, 0), (5, 5)}, rule="B2/S"), 1) == {(0, 0), (5, 5)}


def test_none_means_that_there_is_none():
    assert predecessor(shape("@@@"), 1, margin=0) is None


def test_a_time_limit_is_no_denial():
    with pytest.raises(TimeoutError, match="not known"):
        predecessor(random_world(40, 40, 0.5, 1), 4, time_limit=0.2)


def test_a_large_problem_is_refused():
    with pytest.raises(ValueError, match="50000 cells"):
        predecessor(builtin("glider"), 1000)


def test_the_closest_warns_of_its_wrong_cells():
    target = random_world(20, 20, 0.5, 1)
    with pytest.warns(UserWarning, match="wrong cells") as warnings:
        found = predecessor(target, 3, closest=True, time_limit=0.2)
    assert f" {len(run(found, 3) ^ target)} wrong" in str(warnings[0].message)


def test_completions_keep_the_fragment_in_place():
    fragment = shape("@@@@").moved(10, 20)
    *_, smallest = complete(fragment, smallest=True)
    assert fragment <= smallest == run(smallest, 1)
    assert len(smallest) == 10


@pytest.mark.parametrize(("rule", "period"), [("HighLife", 1), ("B03/S23", 2)])
def test_a_completion_under_another_rule_keeps_the_marked_cells_dead(rule, period):
    def found(fragment):
        return list(complete(fragment, period=period, margin=1, rule=rule, all=True))

    assert any((1, 1) in world for world in found("2o$o!"))
    marked = found("x = 2, y = 2, rule = LifeHistory\n2A$AD!")
    assert marked and not any((1, 1) in world for world in marked)
