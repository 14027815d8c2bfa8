"""The words before a row's name that ask for more than its five cards: dealt, and in order."""

import re
from collections.abc import Callable

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import ANY_ORDER, REVERSIBLE, SEQUENTIAL, Category, Rule

_DIRECTIONS = {"sequential": SEQUENTIAL, "reversible": REVERSIBLE}
_MODIFIER = r"(?i)dealt|sequential|reversible"


def with_modifiers(typed: str, plain_row: Callable[[str], Rule | None]) -> Rule | None:
    """The rule of a name that has such words; None for any other name."""
    words = re.findall(_MODIFIER, typed)
    if not words:
        return None
    said = {word.lower() for word in words}
    rule = plain_row(re.sub(_MODIFIER, " ", typed).strip(" -_,()"))
    if rule is None:
        return None
    directions = max(_DIRECTIONS.get(word, ANY_ORDER) for word in said)
    if directions and rule.category is not Category.ROYAL_FLUSH:
        raise VpaError(f"{quoted(typed)}: only a royal flush can be paid by the order of its cards")
    return rule._replace(dealt="dealt" in said, directions=directions)
