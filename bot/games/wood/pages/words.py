"""Public events in plain sentences. Nothing here is markup: templates escape all of it."""

from bot.cards.names import Names
from bot.cards.text import bare, called, count, listed, pebbles, signed
from bot.games.wood.words import SINGULAR, charges
from engine.wood.court.messages import Investigation, Sentence, Verdict
from engine.wood.news import Happening, News
from engine.wood.phrases import Phrase, Proclamation
from engine.wood.rumours.pieces import Bet, Reckoning, Rumour
from engine.wood.trade.pieces import Sale

NEWS = {
    Happening.BANISHED: "could not pay, and was banished",
    Happening.DEFAULTED: "could not pay, and stays only because somebody must",
    Happening.CALLED: "lost {figure:,} on {good}, much of it borrowed",
    Happening.COVERED: "was saved by {other}, who paid {figure:,}",
    Happening.PACT_MADE: "formed a pact with {other}",
    Happening.PACT_BROKEN: "ended the pact with {other}",
    Happening.WON: "made {figure:,} on {good}",
    Happening.LOST: "lost {figure:,} on {good}",
    Happening.MISHAP: "has half the {good}, as nobody managed to {text}",
    Happening.BUMPER: "managed to {text}, for a bumper crop of {good}",
    Happening.LEVELLED: "became a level {figure} {text}",
    Happening.KEEPSAKE: "bought {text} at last, for {figure:,}",
}
SENTENCES = {
    Sentence.ACQUITTED: "walks free",
    Sentence.FINED: "is fined {fine}",
    Sentence.FROZEN: "is fined {fine}, and frozen for {days}",
    Sentence.EXILED: "is fined {fine}, and exiled for {days}",
}


def news(it: News) -> str:
    other = called(it.other) if it.other else ""
    return NEWS[it.happening].format(good=it.good, other=other, figure=it.figure, text=it.text)


def sale(it: Sale) -> str:
    goods = count(abs(it.units), SINGULAR.get(it.good, it.good), it.good)
    return f"{'bought' if it.units > 0 else 'sold'} {goods} at {it.price:,}"


def bet(it: Bet) -> str:
    return f"staked {it.stake:,} on {it.good} to {it.direction}{', on credit' * it.on_margin}"


def told(phrase: Phrase, names: Names) -> str:
    return phrase.text.format(*map(names.bare, phrase.patrons))


def rumour(it: Rumour, names: Names) -> str:
    """Its creature is the subject."""
    oath = ", under oath" * it.sworn
    return (
        f"spread {names.bare(it.teller)}'s word that {it.good} will {it.direction}{oath}: "
        f"“{bare(str(it.pitch))}”"
    )


def reckoning(it: Reckoning, names: Names) -> str:
    truth = "came true" if it.true else "was false"
    gains = listed(f"{names.bare(who)} {signed(gain)}" for who, gain in it.gains.items())
    return f"{names.bare(it.rumour.teller)}'s rumour about {it.rumour.good} {truth}: {gains}."


def court(event: Proclamation | Investigation | Verdict, names: Names) -> str:
    match event:
        case Proclamation():
            return " ".join(told(it, names) for it in event.said)
        case Investigation(case=case):
            fine = pebbles(case.fine)
            return f"{names.bare(case.suspect)} is summoned over {charges(case)}, and risks {fine}."
        case Verdict():
            fate = SENTENCES[event.sentence].format(
                fine=pebbles(event.fine), days=count(event.days, "day")
            )
            defence = f" The defence: “{bare(str(event.defence))}”" if event.defence else ""
            defence += "".join(
                f" {names.bare(it.owner)} testified: “{bare(it.line)}”" for it in event.statements
            )
            plea = "confesses, and " * event.confessed
            return f"{names.bare(event.suspect)} {plea}{fate}.{defence}"
