import pytest

from engine.core.cast import CAST, COUNCIL
from engine.core.crafts import TOOLS, Skill, attempt, odds


def test_there_are_twenty_creatures_eight_skills_and_ten_tools_that_cover_them():
    assert (len(CAST), len(COUNCIL), len(Skill), len(TOOLS)) == (20, 5, 8, 10)
    assert {tool.skill for tool in TOOLS.values()} == set(Skill)


@pytest.mark.parametrize(
    ("level", "difficulty", "chance"), [(5, 5, 60), (6, 5, 70), (10, 1, 95), (1, 10, 5)]
)
def test_the_odds_on_a_menu_are_the_odds_in_the_workshop(level, difficulty, chance):
    reports = [attempt(level, difficulty, luck) for luck in range(100)]
    assert sum(it.success for it in reports) == odds(level, difficulty) == chance
    assert all(0 < it.quality <= 100 if it.success else it.quality == 0 for it in reports)
