"""Questions that belong to no world."""

from dataclasses import dataclass

from engine.core.question import Menu, Option, Question
from prompts import Briefing, Prompt

WORK = Menu("work", (Option("forage", "earns 12"), Option("rest", utility=1)))
BUY = Menu("buy", (Option("3 honey", "at up to 84"), Option("nothing", utility=1)))
SELL = Menu("sell", (Option("keep"),))
FIRSTS = {"work": "forage", "buy": "3 honey", "sell": "keep"}
BY_INSTINCT = {"work": "rest", "buy": "nothing", "sell": "keep"}


@dataclass(frozen=True, slots=True)
class Plain(Question):
    news: str = ""

    def prompt(self):
        menus = [
            f"{menu.name}: " + ", ".join(f'"{option.key}"' for option in menu.options)
            for menu in self.open_menus
        ]
        return Prompt("You live in a wood and trade for a living.", "\n".join([self.news, *menus]))


def question(creature="oona", news="A Patron whispers that honey will rise.", **changes):
    return Plain(creature, "day", Briefing(), news=news, **{"menus": (WORK, BUY, SELL), **changes})
