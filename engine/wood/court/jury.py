"""The five councillors try the accused. Each hears the defence, and there is no roll."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.question import Answer, Question
from engine.wood.court.pieces import Reason, Vote
from engine.wood.creatures import voices
from engine.wood.creatures.pieces import Remark
from engine.wood.creatures.voices import Occasion
from engine.wood.night import Night
from engine.wood.rumours import hearing
from engine.wood.state import Forest, Patron

# Added to the suspicion that each starts with.
_STERNNESS = {"oona": 10, "gorse": 5, "tibbet": 0, "vesper": -5, "murk": -10}
_FEELINGS_A_POINT = 3  # toward the accused
_FELLOWS_A_POINT = 6  # toward a fellow juror, whose vote it leans to or from
_INSULT = 15  # of a bribe that the magistrate tells them of


def questions(forest: Forest) -> list[Question]:
    """One defence can be heard in a night, as she names only one Patron."""
    suspect = forest.patrons[forest.cases[0].suspect] if forest.cases else None
    if not (suspect and suspect.plea and (said := suspect.plea.defence)):
        return []
    label = hearing.label(forest, suspect.id, said, "defence")
    return [hearing.question(it.id, said, label, defence=True) for it in forest.council()]


def leanings(forest: Forest, suspect: Patron) -> dict[str, int]:
    """Each juror's mercy, before anything is said or bought. The accused may see this."""
    rules, mercy = forest.rules, {}
    for juror in forest.council():
        pact = forest.pact_of(juror.id)
        # A loan that is due today is settled before the court sits.
        owes = any(it.creature == juror.id and it.due > forest.day for it in suspect.loans)
        beholden = owes + bool(pact and pact.broker == suspect.id)
        felt = int(juror.feelings.get(suspect.id, 0) / _FEELINGS_A_POINT)
        mercy[juror.id] = felt + rules.beholden * beholden - rules.suspicion - _STERNNESS[juror.id]
    return mercy


def deliberate(
    night: Night, suspect: Patron, answers: Mapping[str, Answer], witnesses: int
) -> tuple[tuple[Vote, ...], Remark]:
    """`witnesses` is how many more spoke for the accused than against."""
    forest, rules = night.forest, night.forest.rules
    testimony = rules.testimony * max(-rules.rivals_faced, min(rules.rivals_faced, witnesses))
    mood = testimony - _INSULT * bool(night.spurned[suspect.id])
    mercy = {
        juror: points + mood + night.bought[suspect.id, juror]
        for juror, points in leanings(forest, suspect).items()
    }
    heard = {juror: answers.get(f"{juror}/jury") for juror in mercy}
    moved = {it: mercy[it] + _moved(forest, it, suspect, heard[it]) for it in mercy}
    silent, spoken = _confer(forest, mercy), _confer(forest, moved)

    def cast(juror: str) -> Vote:
        guilty = spoken[juror] < 0
        causes = {
            Reason.DEFENCE: silent[juror] < 0 <= spoken[juror],
            Reason.FELLOWS: (moved[juror] < 0) != guilty,
            Reason.WITNESSES: (moved[juror] - testimony < 0) != guilty,
            Reason.FRIENDSHIP: not guilty,
            Reason.GRUDGE: suspect.burns(juror),
            Reason.CHARGES: True,
        }
        return Vote(juror, guilty, next(it for it in causes if causes[it]))

    votes = tuple(map(cast, mercy))
    for juror in hearing.SOFT_SPOTS.keys() - mercy.keys():
        night.results[juror]["appeal"] = "had no vote, being ruined before the court sat"
    for vote in votes:
        night.results[vote.juror]["appeal"] = f"voted {'guilty' if vote.guilty else 'not guilty'}"
    return votes, _a_jurors_words(night, votes, heard)


def _moved(forest: Forest, juror: str, suspect: Patron, answer: Answer | None) -> int:
    if not (suspect.plea and (defence := suspect.plea.defence)):
        return 0
    heard = hearing.impression(hearing.label(forest, suspect.id, defence, "defence"), answer)
    spot = hearing.fit(forest, juror, heard.appeal)
    return 0 if spot is None else forest.rules.defence[spot] * (1 + heard.force) // 2


def _confer(forest: Forest, mercy: Mapping[str, int]) -> dict[str, int]:
    """Each leans toward the jurors that it likes, and allies vote as one."""
    after = {}
    for juror, points in mercy.items():
        felt = forest.creatures[juror].feelings
        pull = sum(felt.get(it, 0) * (1 if mercy[it] >= 0 else -1) for it in mercy)
        after[juror] = points + int(pull / _FELLOWS_A_POINT)
    for pact in forest.pacts:
        after |= dict.fromkeys(pact.allies, sum(after[it] for it in pact.allies))
    return after


def convicts(votes: Sequence[Vote]) -> bool:
    """A jury that ruin has thinned may tie, and a tie acquits."""
    return 2 * sum(vote.guilty for vote in votes) > len(votes)


def _a_jurors_words(
    night: Night, votes: Sequence[Vote], heard: Mapping[str, Answer | None]
) -> Remark:
    """One of the majority speaks: for choice, one that the defence won over."""
    majority = [vote for vote in votes if vote.guilty == convicts(votes)]
    vote = max(majority, key=lambda it: (it.reason is Reason.DEFENCE, night.lot("juror", it.juror)))
    answer = heard[vote.juror]
    # A mind's line is about the defence alone, so it stands only if the vote went the same way.
    if answer and (answer.choice.get("appeal") == hearing.SOFT_SPOTS[vote.juror]) == vote.guilty:
        answer = replace(answer, line="")
    occasion = Occasion.GUILTY if vote.guilty else Occasion.NOT_GUILTY
    return voices.speak(vote.juror, answer, occasion, night.forest.seed, night.forest.day)
