"""`survey` and `rules_between`."""

import pickle

import pandas as pd
import pytest

from lifelab import Rule, builtin, identify, rules_between, survey


def test_a_survey_is_a_table(tmp_path):
    results = survey(["Life", Rule("Seeds")], soups=8, checkpoint=tmp_path / "part")
    assert list(pd.DataFrame(results).verdict) == ["settles", "explodes"]
    life = results[0]
    assert (life.rule, life.soup_size, life.spaceships[0].name) == (Rule(), (16, 16), "glider")
    assert survey("Life", soups=8) == [life] == [pickle.loads(pickle.dumps(life))]
    assert survey(iter(["Life", "Seeds"]), soups=8, checkpoint=tmp_path / "part") == results
    assert survey([6152, 4], soups=8) == results
    assert survey([]) == []
    assert survey("Life", soups=1, soup_size=(5, 6))[0].soup_size == (5, 6)


def test_rules_between_takes_what_identify_gives():
    glider = identify(builtin("glider"))
    assert len(set(rules_between(glider.min_rule, glider.max_rule))) == 256
    ends = glider.min_isotropic_rule, glider.max_isotropic_rule
    sample = rules_between(*ends, 20, seed=1)
    assert sample == rules_between(*ends, sample=20, seed="1")
    assert len(set(sample)) == 20
    with pytest.raises(ValueError, match="take a sample"):
        rules_between(*ends)
