"""Run with `-s` to see the figures."""

import random
from collections import Counter
from statistics import mean

import pytest

from engine.moot import Ending, MeetingHeld, MischiefFound, VoteHeld
from tests.engine.moot.playing import MOOT, only, opened, play_out

SECONDS = {
    MischiefFound: MOOT.rules.roam_seconds,
    MeetingHeld: MOOT.rules.meeting_seconds,
    VoteHeld: MOOT.rules.vote_seconds,
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("minds", "games", "floor"), [("instinct", 1000, 0.35), ("random", 400, 0.25)]
)
def test_either_side_can_win_and_geese_find_ducks_more_often_than_chance(minds, games, floor):
    endings, minutes, lies, hits, chances = Counter(), [], [], [], []
    for seed in range(games):
        *events, end = play_out(opened(seed), random.Random(seed) if minds == "random" else None)
        endings[end.ending] += 1
        minutes.append(sum(SECONDS[type(event)] for event in events) / 60)
        lies.append(len(end.lies))
        for vote in only(VoteHeld, events):
            cast = [ballot for ballot in vote.ballots if ballot.voter in end.geese]
            hits += [ballot.target in end.ducks for ballot in cast]
            chances += [(len(vote.ballots) - len(cast)) / (len(vote.ballots) - 1)] * len(cast)
    print(
        f"\n{minds}: { {ending.value: count for ending, count in endings.items()} }; "
        f"geese hit {mean(hits):.1%}, chance {mean(chances):.1%}; {mean(lies):.1f} lies a game, "
        f"none in {lies.count(0)}; {mean(minutes):.1f} min ({min(minutes):.1f}-{max(minutes):.1f})"
    )
    assert floor <= endings[Ending.PARITY] / games <= 1 - floor
    assert endings[Ending.OUSTED] > endings[Ending.CHORES] > games / 50
    assert mean(hits) > mean(chances) + 0.15
    assert lies.count(0) < games / 50
    assert 9 <= mean(minutes) <= 11
