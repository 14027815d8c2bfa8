"""A game with other wild cards than its own."""

from dataclasses import replace

from vpanalyzer.rules.paytable import Paytable, make_paytable, slug


def with_wilds(game: Paytable, wild: object, jokers: object) -> Paytable:
    if wild is None and jokers is None:
        return game
    changed = make_paytable(
        game.schedule.rows,
        id=game.id,
        name=game.name,
        wild=game.wild if wild is None else wild,
        jokers=game.jokers if jokers is None else jokers,
    )
    if (changed.wild, changed.jokers) == (game.wild, game.jokers):
        return game
    label = f"{' '.join([*changed.wild, *['joker'] * changed.jokers]) or 'nothing'} wild"
    renamed = replace(game, id=f"{game.id}-{slug(label)}", name=f"{game.name}, {label}")
    return renamed.with_schedule(replace(changed.schedule, coins=game.coins))
