"""The twenty creatures, as they are in every world."""

from dataclasses import dataclass

MAGISTRATE = "Magistrate Sedge"


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    species: str
    temperament: str
    boldness: float  # 0 shuns every risk, 1 hardly minds it
    loyalty: float  # 0 to 1: how far feelings sway it
    saying: str  # a sample of its voice

    @property
    def name(self) -> str:
        return self.id.capitalize()


COUNCIL = (
    Character("oona", "owl", "dry and watchful", 0.3, 0.5, "I have seen this before. Twice."),
    Character("gorse", "badger", "gruff and steady", 0.4, 0.9, "Fair is fair. Now move along."),
    Character("tibbet", "squirrel", "jittery and eager", 0.6, 0.6, "Quick, before it all goes!"),
    Character("vesper", "fox", "silky and reckless", 0.9, 0.2, "Caution is so ageing, darling."),
    Character("murk", "toad", "dreamy and trusting", 0.7, 0.8, "The pond says yes, I think."),
)

COMMONERS = (
    Character("alder", "beaver", "exact", 0.3, 0.7, "Measure twice, gnaw once."),
    Character("burr", "hedgehog", "prickly", 0.2, 0.6, "Don't crowd me."),
    Character("clover", "rabbit", "cheerful", 0.5, 0.8, "Lovely day for it!"),
    Character("dapple", "deer", "shy", 0.2, 0.7, "I was only passing."),
    Character("ember", "robin", "boastful", 0.7, 0.4, "You may all applaud now."),
    Character("fennel", "mouse", "thrifty", 0.2, 0.5, "A crumb kept is a crumb."),
    Character("grist", "boar", "headlong", 0.9, 0.5, "Through it, not round it."),
    Character("hazel", "dormouse", "sleepy", 0.3, 0.8, "Wake me when it matters."),
    Character("inkle", "magpie", "greedy", 0.8, 0.1, "Ooh. That one shines."),
    Character("juniper", "otter", "playful", 0.7, 0.6, "Race you to the bank!"),
    Character("knoll", "mole", "dogged", 0.4, 0.9, "Down is a direction too."),
    Character("linnet", "wren", "nosy", 0.5, 0.3, "I only ask because I care."),
    Character("mallow", "newt", "gentle", 0.3, 0.9, "Slowly does it, dear."),
    Character("nettle", "stoat", "sharp", 0.8, 0.2, "I noticed. I always do."),
    Character("osier", "tortoise", "patient", 0.1, 0.7, "There is always next year."),
)

CAST = {character.id: character for character in (*COUNCIL, *COMMONERS)}
