"""Authored lines, for when a mind has none that is fit to show."""

from collections.abc import Iterable
from enum import StrEnum

from engine.core.chance import roll
from engine.core.question import INSTINCT, Answer
from engine.core.world import PatronId
from engine.wood.creatures.pieces import Remark
from engine.wood.phrases import Phrase, phrase


class Occasion(StrEnum):
    MARKET = "market"
    HUNGRY = "hungry"
    BET = "bet"
    ACCEPT = "accept"
    COUNTER = "counter"
    REFUSE = "refuse"
    SCOFFS = "scoffs"
    UNSURE = "unsure"
    BELIEVES = "believes"
    SWEPT = "swept"
    REPAID = "repaid"  # of a teller, whose name goes in {0}
    BURNED = "burned"
    BURNED_AGAIN = "burned again"
    GRUDGE = "grudge"  # to a teller who burned it, and is back with another story
    GUILTY = "guilty"
    NOT_GUILTY = "not guilty"


ON_HEARING = (Occasion.SCOFFS, Occasion.UNSURE, Occasion.UNSURE, Occasion.BELIEVES, Occasion.SWEPT)


# fmt: off
_LINES: dict[str, dict[Occasion, tuple[str, ...]]] = {
    "oona": {
        Occasion.MARKET: (
            "Everyone is very confident today. I have made a note.",
            "The bees work and I watch. It is called management.",
            "I can turn my head all the way round, and still not find a bargain.",
            "Prices are opinions. Mine are correct.",
            "I stayed up all night thinking. I would have anyway.",
        ),
        Occasion.HUNGRY: ("I am not hungry. I am merely looking at the mice.",
                          "Wisdom, it turns out, is not filling."),
        Occasion.BET: ("It is not gambling if one disapproves throughout.",
                       "I have my reasons. I hope they are good ones.",
                       "Against my judgement, which is excellent."),
        Occasion.ACCEPT: ("Adequate. I shall remember the terms exactly.", "Very well. Hm."),
        Occasion.COUNTER: ("I have corrected your arithmetic.", "Nearly. Try it my way."),
        Occasion.REFUSE: ("No. But thank you for the laugh.", "I was hatched at night, not last."),
        Occasion.SCOFFS: (
            "That is a noise, not an argument.",
            "I have coughed up better reasoning than that.",
            "And your source is? Quite.",
        ),
        Occasion.UNSURE: (
            "Interesting. Unproven, but interesting.",
            "Bring me something I can count.",
            "I shall file that under perhaps.",
        ),
        Occasion.BELIEVES: (
            "That squares with my own figures.",
            "Hm. I can find no hole in it, and I have looked.",
            "A fact! How refreshing. I shall pass it on.",
        ),
        Occasion.SWEPT: (
            "It all fits. I am mortgaging the tree.",
            "Beyond all doubt, and I have a great deal of doubt.",
        ),
        Occasion.REPAID: (
            "{0} was correct. I have underlined it.",
            "I checked {0}'s sums. Annoyingly sound.",
            "{0} may come and be right at me again.",
        ),
        Occasion.BURNED: (
            "{0} has been moved to the other list.",
            "I can turn my head all the way round, {0}. Remember that.",
            "{0} gave me false data. False. Data.",
        ),
        Occasion.BURNED_AGAIN: (
            "Twice, {0}. That is no longer an anecdote.",
            "I re-ran the experiment, {0}. Same liar.",
        ),
        Occasion.GRUDGE: (
            "I have your last one on file, {0}. In red.",
            "Ah, {0}. My least reliable source.",
        ),
        Occasion.GUILTY: (
            "Luck does not keep such regular hours.",
            "I have done the arithmetic. It confessed.",
        ),
        Occasion.NOT_GUILTY: (
            "Suspicion is not a proof. I checked.",
            "The case has a hole in it, and I like holes.",
        ),
    },
    "gorse": {
        Occasion.MARKET: (
            "Wood gets cut. Wood gets sold. Don't see the mystery.",
            "Too much chatter at this market, and not enough stacking.",
            "My father paid half that, and complained.",
            "Winter's coming. It generally does.",
            "Bought what I came for. Going home.",
        ),
        Occasion.HUNGRY: ("Can't eat logs. I've checked.", "That noise is my stomach. Leave it."),
        Occasion.BET: ("Don't hold with speculating. This is different.",
                       "Said I would, so I have.",
                       "If this goes wrong I know where everyone lives."),
        Occasion.ACCEPT: ("Done. Shake on it.", "That's fair. I'll not forget."),
        Occasion.COUNTER: ("Here's my figure. There isn't another.", "Less of that. This much."),
        Occasion.REFUSE: ("No.", "Off my step."),
        Occasion.SCOFFS: (
            "Heard worse. Not often.",
            "Off my step.",
            "Doesn't worry me. Try the squirrel.",
        ),
        Occasion.UNSURE: (
            "Maybe. Don't see the harm in waiting.",
            "Hm. Doesn't keep me up at night.",
            "Could be. Could be wind.",
        ),
        Occasion.BELIEVES: (
            "Knew it. Felt it in the bad leg.",
            "Right. Somebody ought to be warned.",
            "Don't like it. Believe it, though.",
        ),
        Occasion.SWEPT: (
            "That's it. Everything I've got. Bar the door.",
            "Fetch the winter money. All of it.",
        ),
        Occasion.REPAID: (
            "{0} said it straight. I'll not forget.",
            "Fair's fair. {0} was right.",
            "There's a chair by my fire for {0}.",
        ),
        Occasion.BURNED: (
            "I know where {0} lives.",
            "{0}. I'm writing it on the axe.",
            "Shook {0}'s hand. Been washing it since.",
        ),
        Occasion.BURNED_AGAIN: (
            "Again, {0}. I'm sharpening the other axe.",
            "Fool me twice, {0}, and I start digging.",
        ),
        Occasion.GRUDGE: (
            "You've a nerve, {0}, after last time.",
            "Still paying for your last tip, {0}. Off.",
        ),
        Occasion.GUILTY: (
            "Did it. Look at them.",
            "Seen honest. That's not it.",
        ),
        Occasion.NOT_GUILTY: (
            "Could be me up there next. Let them go.",
            "Don't hold with it. Don't hold with cells either.",
        ),
    },
    "tibbet": {
        Occasion.MARKET: (
            "Is that a good price? It was a good price. Is it still?",
            "I buried the profits! Somewhere!",
            "Why is everyone so calm? What do they know?",
            "Sold some, bought some, ran up a tree, came down!",
            "I have a system. It's mostly running.",
        ),
        Occasion.HUNGRY: ("I had lunch a moment ago, I put it down just here!",
                          "Empty cheeks! Both of them!"),
        Occasion.BET: ("I did it! Should I have? I did it!",
                       "Can't look. Looking. Can't look.",
                       "This is the one, I can feel it in my tail!"),
        Occasion.ACCEPT: ("Yes! Quick, before I think!", "Deal, deal, deal!"),
        Occasion.COUNTER: ("Ooh, almost! What about this? Or this? No, this.",
                           "Wait, wait, I've had a better idea!"),
        Occasion.REFUSE: ("No! Sorry! No!", "It's a trap, isn't it? It's a trap."),
        Occasion.SCOFFS: (
            "Nobody's saying that! I'd have heard!",
            "Who else knows? Nobody? Then no!",
            "Sorry, what? I saw a leaf.",
        ),
        Occasion.UNSURE: (
            "Ooh. Maybe? Is anyone else doing it?",
            "I half believe it! The wrong half!",
            "Wait, wait. No. Yes. No.",
        ),
        Occasion.BELIEVES: (
            "And I'm the last to know? Move!",
            "I knew it! I didn't, but I do now!",
            "I have to tell everyone it's a secret!",
        ),
        Occasion.SWEPT: (
            "Dig it all up! All of it! Where did I put it?",
            "Everything! Borrow more! Run!",
        ),
        Occasion.REPAID: (
            "{0} knew! Everybody, follow {0}!",
            "I was early! Me! Thank you, {0}!",
            "I've buried a nut in {0}'s honour!",
        ),
        Occasion.BURNED: (
            "But {0} said! I told my mother!",
            "I ran the whole way, {0}! For nothing!",
            "{0}! I am going to scream about you from a tree!",
        ),
        Occasion.BURNED_AGAIN: (
            "Not again, {0}! I'd only just told everyone you'd changed!",
            "Again, {0}?! Mother said! She said!",
        ),
        Occasion.GRUDGE: (
            "No! No, {0}! I remember! I wrote it on my paw!",
            "You fibbed last time, {0}! Everybody says so!",
        ),
        Occasion.GUILTY: (
            "Guilty! Is that what we're all saying?",
            "They look guilty! I look guilty! Guilty!",
        ),
        Occasion.NOT_GUILTY: (
            "Everyone likes them! I think! Do we?",
            "Not guilty! Can I go now?",
        ),
    },
    "vesper": {
        Occasion.MARKET: (
            "One doesn't set prices, darling. One suggests them.",
            "The berries are exquisite. I'd never touch them myself.",
            "I adore a nervous market. It brings out my colour.",
            "Thrift is what happens to other animals.",
            "Somebody here is being cheated, and it isn't me. How restful.",
        ),
        Occasion.HUNGRY: ("I am fasting. It's very fashionable.",
                          "Those grapes were sour in any case."),
        Occasion.BET: ("If it doesn't frighten you, why bother?",
                       "Only a little flutter. With everything.",
                       "Fortune and I are old friends. She owes me."),
        Occasion.ACCEPT: ("How sweet of you. What could go wrong?", "Delicious. Agreed."),
        Occasion.COUNTER: ("Charming. Now let us be serious.", "For you, darling, this instead."),
        Occasion.REFUSE: ("Oh, I think not.", "I have been robbed by far better than you."),
        Occasion.SCOFFS: (
            "And what is in that for me, darling?",
            "How earnest. Do go away.",
            "I stopped listening when it wasn't about money.",
        ),
        Occasion.UNSURE: (
            "Mm. It needs more sparkle.",
            "Tempting, in a provincial way.",
            "I might. I so often might.",
        ),
        Occasion.BELIEVES: (
            "Oh, you wicked thing. I'm in.",
            "Now that is my favourite kind of story.",
            "Say the part about the money again.",
        ),
        Occasion.SWEPT: (
            "Sell the silver, darling. Sell somebody else's too.",
            "I have never wanted anything so much, today.",
        ),
        Occasion.REPAID: (
            "{0}, darling, you may call me Vesper.",
            "I have always adored {0}. Since this evening.",
            "{0} has made me richer. It suits me.",
        ),
        Occasion.BURNED: (
            "{0}, darling. I shall wear you as a stole.",
            "How clever of {0}. How briefly clever.",
            "I do the cheating here, {0}.",
        ),
        Occasion.BURNED_AGAIN: (
            "Twice, {0}. I'm almost in love, and you're almost dead.",
            "An encore, {0}? I'll be sending the bill.",
        ),
        Occasion.GRUDGE: (
            "You still owe me for the last one, {0}, darling.",
            "Sweet {0}. I never buy the same lie twice.",
        ),
        Occasion.GUILTY: (
            "Guilty. Of not cutting me in.",
            "One admires the crime. One deplores the getting caught.",
        ),
        Occasion.NOT_GUILTY: (
            "If profit is a crime, lock me up too.",
            "Far too useful to punish, darling.",
        ),
    },
    "murk": {
        Occasion.MARKET: (
            "The mushrooms came up again. They are so loyal.",
            "Somebody gave me pebbles. I expect they had a reason.",
            "I watched a leaf all afternoon. No regrets.",
            "Everything is worth something, if it's damp.",
            "I meant to haggle, but they seemed so nice.",
        ),
        Occasion.HUNGRY: ("I dreamt of supper. It was nearly enough.",
                          "A fly will be along. One usually is."),
        Occasion.BET: ("It came to me in the night. Or somebody did.",
                       "Why would anyone say a thing if it weren't so?",
                       "I have a warm feeling. It may be the mud."),
        Occasion.ACCEPT: ("Oh, how kind. Yes.", "You have an honest sort of shadow."),
        Occasion.COUNTER: ("The pond wonders about this instead.", "Could it be a bit rounder?"),
        Occasion.REFUSE: ("Not today. The water is wrong.", "I'd rather just sit, thank you."),
        Occasion.SCOFFS: (
            "The pond didn't even ripple.",
            "That's nice. Was it meant for me?",
            "Oh. I thought you'd come to see me.",
        ),
        Occasion.UNSURE: (
            "The pond says ask again later.",
            "It might be so. Lots of things are.",
            "I shall sit on it, like an egg.",
        ),
        Occasion.BELIEVES: (
            "You do say the truest things.",
            "I felt that in my warts. It must be so.",
            "Nobody so kind could be wrong.",
        ),
        Occasion.SWEPT: (
            "Take the pond. Take the lily. I believe.",
            "At last, somebody who really sees me. All in.",
        ),
        Occasion.REPAID: (
            "{0} has a lovely damp soul.",
            "I dreamt that {0} was right, and then I woke up, and look.",
            "I have named a mushroom after {0}.",
        ),
        Occasion.BURNED: (
            "But {0} said I had wise eyes.",
            "I am going under my stone now, {0}.",
            "The pond has stopped speaking to {0}.",
        ),
        Occasion.BURNED_AGAIN: (
            "And I forgave you so beautifully, {0}.",
            "Twice, {0}. Were my eyes ever wise at all?",
        ),
        Occasion.GRUDGE: (
            "You said nice things last time too, {0}.",
            "I have only just come out from under my stone, {0}.",
        ),
        Occasion.GUILTY: (
            "The pond says guilty. I'm so sorry.",
            "Their shadow looked shifty to me.",
        ),
        Occasion.NOT_GUILTY: (
            "Anyone that nice must have had a reason.",
            "I think they just had a lucky dream.",
        ),
    },
}
# fmt: on


def speaker(seed: int, day: int, council: Iterable[str]) -> str:
    """Whose remark the digest prints. It goes by lot alone, so nobody else need think of one."""
    return max(council, key=lambda who: roll(seed, day, "speaker", who))


def speak(creature: str, answer: Answer | None, occasion: Occasion, seed: int, day: int) -> Remark:
    mind = answer.mind if answer else INSTINCT
    if answer and answer.line:
        return Remark(creature, answer.line, mind, authored=False, owner=answer.owner)
    return Remark(creature, _line(creature, occasion, seed, day), mind, authored=True)


def of_teller(creature: str, teller: PatronId, occasion: Occasion, seed: int, day: int) -> Phrase:
    """No model is told a Patron's name, so only an authored line can use one."""
    return phrase(_line(creature, occasion, seed, day), teller)


def _line(creature: str, occasion: Occasion, seed: int, day: int) -> str:
    lines = _LINES[creature][occasion]
    # Going round from a seeded start, so that days close together do not repeat a line.
    return lines[(int(roll(seed, "line", creature) * len(lines)) + day) % len(lines)]
