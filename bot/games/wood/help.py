"""The rules, a topic at a time. Every number comes from a rulebook."""

from collections.abc import Iterable

from bot.cards.help import Topic
from bot.cards.notices import PACES
from bot.cards.text import count, creature_name, listed, pebbles
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.words import HINTS
from engine.core.cast import COMMONERS, MAGISTRATE
from engine.core.words import LONGEST
from engine.wood.rulebook import Rulebook


def _basics(rules: Rulebook) -> Iterable[str]:
    return (
        f"You have {pebbles(rules.purse)}, and the richest at the chapter's end wins.",
        "1. **Join.** Each dawn, an omen tells you something true about tomorrow night.\n"
        "2. **Whisper** to a creature, the truth or a lie. If it believes you, your rumour runs "
        "in the channel under your name.\n"
        "3. **Back or call** your rivals' rumours. The next dusk shows who lied, and who pays.\n"
        "4. **Bet** on your omen, in the whisper's form.",
        "Be right too often, and the magistrate will summon a jury.",
        "**My day**, or `/today`, has your omens. `/ledger` has all the rest. "
        "A chapter's clock starts when whoever opened it presses **Begin**.",
    )


def _days(rules: Rulebook) -> Iterable[str]:
    return (
        f"A chapter is usually {count(rules.days, 'day')}. A day lasts {PACES}, "
        "or as an admin sets it. It ends soon after everyone has whispered and answered, and at "
        "once if all are `/ready`, unless dusk keeps a fixed hour.",
        "Moves are sealed until dusk, so speed earns nothing. You may `/withdraw` a bet, an "
        "answer, a whisper, or any scheme but a tip. That buys no second hearing.",
        f"A missed day is a pass. After {rules.absent_after}, nobody waits for you. "
        f"Late joiners get {rules.late_share}% of the opening purse.",
        "House Patrons, marked 🏠, fill empty seats. They see only what you could, "
        "and each has its habits.",
        "Pebbles start afresh each chapter. Titles, records and grudges do not.",
    )


def _omens(rules: Rulebook) -> Iterable[str]:
    sizes = listed((f"{size / 100:g}" for size in rules.legend_sizes), "or")
    return (
        "A **legend** is a real market folly, retold with more fur. Two of the five goods are "
        "struck by one at every dusk but the first, and their prices multiplied or divided by "
        f"{sizes}.",
        "Your **omen** is about tomorrow night, and is always true. On half of your days it is a "
        "legend: a good, and its direction.",
        "On the others it is a **calm**: two goods that will not be struck. That catches a liar, "
        "and makes a bluff on any other good right one time in three.",
    )


def _trading(rules: Rulebook) -> Iterable[str]:
    return (
        "`/long` bets that tomorrow night's legend makes a good rise, and `/short` that it falls. "
        f"A day's bets come to {rules.bet_limit:,} at most, and the fee is {rules.fee}%. Write "
        "amounts as you like: `250`, `half`, `all`.",
        "A bet closes by itself, and gains or loses as much as the legend moves the price.",
        "A rumour starts a **craze**, which moves its good's price by up to "
        f"{rules.wildest_craze}% for "
        "a day. `/close` cashes a bet out at that price, before the legends. So a bluffer who "
        "bet first can sell at the top.",
    )


def _whispers(_: Rulebook) -> Iterable[str]:
    return (
        "Once a day, `/whisper` a good, a direction and a **pitch** to one of the "
        "council. It hears "
        "you at once, and scoffs, doubts, listens, believes or is swept away.",
        "Write your own pitch, or take one of the day's three ready-made ones.",
        "\n".join(f"{creature_name(who)} {hint}." for who, hint in HINTS.items()),
        "Each has a second, secret weakness in each chapter. It believes its friends and its "
        "creditors sooner, and tires of old pitches, and of an appeal that worked yesterday. "
        "Burn it, and it remembers.",
        "At dusk each spreads the whisper that it believed most, and stakes on it. One that was "
        "swept away stakes more than it has, so a lie can ruin it.",
    )


def _words(_: Rulebook) -> Iterable[str]:
    return (
        f"A pitch, a defence, testimony or a tip can be your own line, of up to {LONGEST} "
        "characters. Press **Your own words**, or type it at the end of the command.",
        "A model hears pitches and defences, and only fresh words of your own can sweep it away. "
        "The default models know only English: anything else is a dud, or lucky. Instinct cannot "
        "read, and counts your words as a ready-made line, drawn by lot.",
        "You may be quoted: a pitch when it spreads, a defence or testimony in the verdict, and "
        "any pitch or tip after the finale. `/forget` erases your words.",
        "An admin can limit a server to ready-made lines.",
    )


def _rumours(rules: Rulebook) -> Iterable[str]:
    first, second, last = rules.stakes
    return (
        "A rumour is true if tonight's legend goes its way, even by luck. The stake is "
        f"{first} in the first third of a chapter, {second} in the second and {last} in the last.",
        "`/back` it: you win a stake if it is true, and pay its teller one if not.\n"
        f"`/call` it: you take {rules.liars_forfeit / 100:g} stakes from its "
        "teller if it is false, and "
        "pay them one if not.",
        f"A true teller also gets {rules.tellers_share}% of a stake for each "
        "backer, and a cut from the "
        "creature. Once in each third, `/swear` to a whisper to double its stakes.",
        "Winners are always paid, so you can end in debt. You can still whisper and answer.",
    )


def _schemes(rules: Rulebook) -> Iterable[str]:
    return (
        f"You have one scheme for every {count(rules.days_a_scheme, 'day')} of a "
        "chapter, and may use one "
        "a day. A newcomer can ignore them. Each says what it gains and risks before you commit.",
        "\n".join(f"{card.emoji} `/{kind}`: {card.gist}." for kind, card in SCHEMES.items()),
    )


def _creatures(_: Rulebook) -> Iterable[str]:
    return (
        "Each of the council keeps an opinion of you: see `/creature`. A hostile one believes "
        "nothing that you say, refuses your offers, and is hard to sway on a jury.",
        "One that cannot pay its debts is **banished** until the next chapter.",
        f"They and {len(COMMONERS)} commoners take jobs, learn crafts and trade. "
        "The commoners stake "
        "what they earn on the rumours of councillors that they like, which makes a craze.",
        "Each line names the mind behind it: a small model, or **instinct**, which is a rule. "
        "A *stock line* is the game's own. `/why` shows any decision.",
    )


def _court(rules: Rulebook) -> Iterable[str]:
    return (
        f"{MAGISTRATE} measures **heat**: {rules.heat_a_hundred} for every 100 pebbles that a bet "
        f"wins, and {rules.rumour_heat} for a true rumour. It cools by {rules.cooling} a day.",
        "She sits on the last day of each third. The dusk before, she names the hottest Patron "
        f"over **{rules.heat_line}**, who can `/plead`: confess for "
        f"{rules.confession}% of the fine, or "
        "deny it with a defence, in their own words or ready-made ones.",
        "The five councillors are the **jury**. Each hears the defence as it hears "
        "a pitch, and minds "
        "its feelings, its fellow jurors, any bribe, and those who `/testify`. "
        "The majority decides. The verdict quotes the defence, and any line that a witness adds.",
        f"A fine is the suspicious gains, and at most {rules.most_fine}% of "
        "your worth. A unanimous "
        "or a second conviction also stops your bets and schemes for a day or two.",
    )


TOPICS = {
    "basics": Topic("How to play", "All that you need, in four steps", _basics),
    "omens": Topic("Omens and legends", "How you come to know the future", _omens),
    "whispers": Topic("Whispers and pitches", "Who falls for what", _whispers),
    "words": Topic("Your own words", "Who hears them, and who reads them", _words),
    "rumours": Topic("Backing and calling", "The stakes, and who pays", _rumours),
    "trading": Topic("Bets and crazes", "Long, short, and cashing out", _trading),
    "schemes": Topic("Schemes", "For when the rest is second nature", _schemes),
    "creatures": Topic("The creatures", "Feelings, work and ruin", _creatures),
    "court": Topic("The court", "Heat, defences and the jury", _court),
    "days": Topic("Days and chapters", "The clock, and joining late", _days),
}
