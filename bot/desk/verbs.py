"""Every verb, and how a step names one."""

from bot.cards.private.steps import IN_PLACE
from bot.desk import court, looking, mooting, offering, scheming, seating, trading
from bot.desk.forms import Act, Look
from engine.core.world import Refusal

_LONGEST_STEP = 60

_ALL: tuple[Act | Look, ...] = (
    *seating.VERBS,
    *looking.VERBS,
    *trading.VERBS,
    *scheming.VERBS,
    *offering.VERBS,
    *court.VERBS,
    *mooting.VERBS,
)
VERBS = {verb.name: verb for verb in _ALL}
COMMANDS = tuple(verb.usage for verb in _ALL if verb.typed)


def parse(step: str) -> tuple[Act | Look, dict[str, str]]:
    """A step's verb and arguments. It may come from an older version, or from no version."""
    step = step.removeprefix(IN_PLACE)
    name, *texts = step.split("/", _LONGEST_STEP)
    verb = VERBS.get(name)
    if not verb or len(step) > _LONGEST_STEP or len(texts) > len(verb.fields):
        raise Refusal("The wood no longer knows that button.")
    return verb, {field.name: text for field, text in zip(verb.fields, texts, strict=False)}
