"""A number after a thing's name tells it from others, and is not its noun."""

import pytest

import sunderkit


@pytest.mark.parametrize("rules", sunderkit.RULES)
@pytest.mark.parametrize("name", ["strong wooden door", "stone statue", "cell door"])
@pytest.mark.parametrize("number", ["30", "#2"])
def test_it_has_the_figures_of_the_thing_and_says_that_the_number_did_nothing(rules, name, number):
    game = sunderkit.game(rules)
    numbered = game.target(f"{name} {number}")
    assert numbered.figures == game.target(name).figures
    assert f'{number}" changed nothing' in numbered.assumed
