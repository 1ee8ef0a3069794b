"""The eight skills, their ten tools, and what it takes to succeed with one."""

from dataclasses import dataclass
from enum import StrEnum

TOP_LEVEL = 10


class Skill(StrEnum):
    ENGINEER = "engineer"
    FARMER = "farmer"
    MERCHANT = "merchant"
    COURIER = "courier"
    DOCTOR = "doctor"
    MINER = "miner"
    COOK = "cook"
    RESEARCHER = "researcher"


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    skill: Skill
    purpose: str


TOOLS = {
    tool.name: tool
    for tool in (
        Tool("wrench", Skill.ENGINEER, "Mend a mill or a sluice."),
        Tool("pulley", Skill.ENGINEER, "Raise a bridge or a fallen trunk."),
        Tool("plough", Skill.FARMER, "Till a glade or a bed."),
        Tool("abacus", Skill.MERCHANT, "Reckon a stall's accounts."),
        Tool("satchel", Skill.COURIER, "Carry letters and parcels."),
        Tool("poultice", Skill.DOCTOR, "Treat the sick."),
        Tool("pickaxe", Skill.MINER, "Dig for flint or clay."),
        Tool("ladle", Skill.COOK, "Make a stew or a feast."),
        Tool("spyglass", Skill.RESEARCHER, "Survey the stars or the river."),
        Tool("quill", Skill.RESEARCHER, "Copy an almanac or a map."),
    )
}


@dataclass(frozen=True, slots=True)
class Errand:
    """One use of a tool that a day's end waits for."""

    creature: str
    skills: tuple[Skill, ...]  # all of the creature's: they bound the tools that it can see
    tool: str
    level: int
    difficulty: int
    luck: int  # 0 to 99, from the forest's seed


@dataclass(frozen=True, slots=True)
class Report:
    """What a tool said. It may come from anyone's server, so the rules bound it again."""

    success: bool
    quality: int = 0  # 0 to 100
    fault: str = ""  # why the tool gave no usable result, in the project's own words


def odds(level: int, difficulty: int) -> int:
    """The chance of success in per cent: 60 at par, and 10 more for each level above it."""
    return max(5, min(95, 60 + 10 * (level - difficulty)))


def attempt(level: int, difficulty: int, luck: int) -> Report:
    """The workshop's own ruling. The further luck falls inside the odds, the finer the work."""
    chance = odds(level, difficulty)
    if luck >= chance:
        return Report(success=False)
    return Report(success=True, quality=100 * (chance - luck) // chance)
