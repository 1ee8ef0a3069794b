"""Pleas, testimony and sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.question import Answer
from engine.core.words import Words
from engine.core.world import EVERYONE, PatronId, Refusal, Result
from engine.wood.court import heat, jury
from engine.wood.court.messages import (
    Investigation,
    Plead,
    Pleaded,
    Sentence,
    Testified,
    Testify,
    Verdict,
)
from engine.wood.court.pieces import Case, Offence, Plea, Vote
from engine.wood.night import Night
from engine.wood.phrases import Source
from engine.wood.rumours import pitches
from engine.wood.state import Forest, Patron
from engine.wood.trade.books import COURT


def plead(forest: Forest, patron: Patron, move: Plead) -> Result:
    if not (case := forest.case_against(patron.id)):
        raise Refusal("You are not accused, so there is nothing to plead. Yet.")
    hand = pitches.defences(forest.seed, patron.id, patron.investigations)
    if isinstance(move.defence, Words):
        if move.confess:
            raise Refusal("A confession is heard by no jury. Leave the defence out, or deny it.")
    elif move.defence not in ("", *hand):
        raise Refusal("That is not one of your three defences. Choose afresh.")
    patron.plea = Plea(move.confess, "" if move.confess else move.defence or hand[0])
    return Result(Pleaded(patron.id, case, patron.plea))


def testify(forest: Forest, patron: Patron, move: Testify) -> Result:
    if not (case := forest.case_against(move.suspect)):
        raise Refusal("That Patron is not on trial today.")
    if move.suspect == patron.id:
        raise Refusal("You cannot be your own witness. You may plead instead.")
    patron.testimony[move.suspect] = move.against
    patron.statements[move.suspect] = move.words
    return Result(Testified(patron.id, case, move.against, witness_fee(forest), move.words))


def witness_fee(forest: Forest) -> int:
    return forest.stake(forest.day) // 4


def sit(night: Night, answers: Mapping[str, Answer], *, last: bool) -> None:
    forest = night.forest
    verdicts = [
        _try(night, case, {} if place else answers, last=last)
        for place, case in enumerate(forest.cases)
    ]
    forest.cases = []
    heat.weigh(night)
    opened = None if last else heat.name_a_suspect(night)
    night.posts += [*verdicts[:-1], *(replace(it, next_case=opened) for it in verdicts[-1:])]
    if opened:
        night.posts.append(Investigation(EVERYONE, opened, after_a_verdict=bool(verdicts)))


def _try(night: Night, case: Case, answers: Mapping[str, Answer], *, last: bool) -> Verdict:
    forest, suspect = night.forest, night.forest.patrons[case.suspect]
    plea = suspect.plea or Plea(confess=False, defence="")
    witnesses = {
        it.id: it.testimony[suspect.id] for it in night.patrons if suspect.id in it.testimony
    }
    accusers, friends = (
        tuple(it for it in witnesses if witnesses[it] is side) for side in (True, False)
    )
    votes: tuple[Vote, ...] = ()
    remark, sentence, days = None, Sentence.FINED, 0
    if not plea.confess:
        votes, remark = jury.deliberate(night, suspect, answers, len(friends) - len(accusers))
        sentence, days = _sentence(night, suspect, votes, last=last)
        _reward(night, suspect, witnesses, guilty=sentence is not Sentence.ACQUITTED)
    statements = (it.statements.get(suspect.id) for it in night.patrons if votes)
    fine = 0
    if sentence is not Sentence.ACQUITTED:
        asked = (case.confession if plea.confess else case.fine) - night.lenience[suspect.id]
        fine = heat.capped(forest, suspect, max(0, asked))
        suspect.convictions += 1
        night.pay(suspect, -fine, Source.FINE, "The magistrate's fine.", payer=COURT)
    return Verdict(
        audience=EVERYONE,
        day=forest.day,
        suspect=suspect.id,
        sentence=sentence,
        fine=fine,
        days=days,
        confessed=plea.confess,
        defence=plea.defence,
        votes=votes,
        remark=remark,
        accusers=accusers,
        friends=friends,
        bribe=night.spurned[suspect.id],
        statements=tuple(filter(None, statements)),
        chapter=forest.chapter,
    )


def _sentence(
    night: Night, suspect: Patron, votes: Sequence[Vote], *, last: bool
) -> tuple[Sentence, int]:
    forest = night.forest
    if not jury.convicts(votes):
        return Sentence.ACQUITTED, 0
    if suspect.convictions and not last:
        suspect.exiled_until = forest.day + forest.rules.exile_days
        return Sentence.EXILED, forest.rules.exile_days
    if all(vote.guilty for vote in votes) and not last:
        suspect.frozen_until = forest.day + 1
        return Sentence.FROZEN, 1
    return Sentence.FINED, 0


def _reward(
    night: Night, suspect: Patron, witnesses: Mapping[PatronId, bool], *, guilty: bool
) -> None:
    forest = night.forest
    for who, against in witnesses.items():
        witness, heat = forest.patrons[who], forest.rules.petty_heat
        if against == guilty:
            said = "The jury agreed with you about {0}."
            night.pay(witness, witness_fee(forest), Source.TESTIMONY, said, suspect.id, payer=COURT)
        else:
            night.suspect(witness, heat, Offence.FALSE_WITNESS)
            said = f"The jury disagreed with you about {{0}}. Heat +{heat}."
            night.tell(witness, 0, Source.TESTIMONY, said, suspect.id)
