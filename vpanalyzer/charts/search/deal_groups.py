"""Shrinking a section to what the search needs: what each rule loses on each group of deals.

Two mergers lose nothing. Types of hold that the same rules match form a *bundle*. Deals that offer
the same bundles form a *group*: any chart decides all of them by the same rule.

Both mergers look for equal sets, by Zobrist hashing: each possible member has a random 64-bit
number, and a set's hash is the sum of its members' numbers. Were two different sets to collide, the
chart might be a little worse, but not mispriced, since its text is priced afresh on every deal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts import grouping
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.search.candidates import Candidate
from vpanalyzer.charts.search.section import Section
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.solver import plays_in

UNMATCHED = 0  # the bundle of the types that no rule matches: their hash, 0, sorts first
_RULE_SEED, _BUNDLE_SEED = 0, 1  # fixed, so that a game always gets the same chart
_HASH_BITS = 36  # that tell groups apart


class Bundles(NamedTuple):
    example: Array  # (bundles,) ints: one type in each bundle
    of_type: Array  # (types,) ints: each type's bundle
    of_rule: list[Array]  # ints, ascending: the bundles that each rule matches


class Match(NamedTuple):
    """Where one rule applies."""

    groups: Array  # (n,) ints, ascending
    losses: Array  # (n,) floats: what the rule loses on each of those groups


class _Offers(NamedTuple):
    """Which bundles are on offer where, and at what loss. Arrays are (offers,), by bundle."""

    bundles: Array
    owners: Array  # a deal, or a group of deals
    losses: Array


def _random_hashes(count: int, seed: int) -> Array:
    return np.random.default_rng(seed).integers(2**63, size=count, dtype=np.uint64)


def bundle_types(types: HoldTypes, rules: Sequence[Candidate]) -> Bundles:
    *rule_hashes, ranks_hash = _random_hashes(len(rules) + 1, _RULE_SEED)
    hashes = np.zeros(types.count, np.uint64)
    for rule, rule_hash in zip(rules, rule_hashes, strict=True):
        hashes[rule.members] += rule_hash
        if rule.prefers:  # "lowest" and "highest" tell the rule's types apart by their ranks
            hashes[rule.members] += ranks_hash * types.ranks[rule.members].astype(np.uint64)
    _, example, of_type = np.unique(hashes, return_index=True, return_inverse=True)
    of_rule = [np.bincount(of_type[rule.members]).nonzero()[0] for rule in rules]
    return Bundles(example, of_type, of_rule)


def _offers_by_deal(section: Section, bundles: Bundles, seen: Array) -> _Offers:
    """Where a deal offers several holds of one bundle, a chart is charged for the worst."""
    deals, holds = np.divmod(plays_in(seen), HOLDS)
    offered = bundles.of_type[section.types.type_of[holds, deals]]
    order = grouping.stable_order(offered)  # the deals of each bundle stay ascending
    offered, deals, holds = offered[order], deals[order], holds[order]
    firsts = np.flatnonzero(np.diff(offered, prepend=-1) | np.diff(deals, prepend=-1))
    losses = np.maximum.reduceat(section.losses.of(holds, deals), firsts)
    return _Offers(offered[firsts], deals[firsts], losses)


def _group_deals(section: Section, offers: _Offers, bundle_count: int) -> tuple[Array, int]:
    """Each deal's group, (deals,) ints that mean nothing where there is no offer; and how many."""
    hashes = np.zeros(len(section.deals), np.uint64)
    np.add.at(hashes, offers.owners, _random_hashes(bundle_count, _BUNDLE_SEED)[offers.bundles])
    group_of_deal = np.zeros(len(section.deals), np.intp)
    has_offers = hashes > 0
    short_hashes = (hashes[has_offers] >> (64 - _HASH_BITS)).astype(np.int64)
    distinct, group_of_deal[has_offers] = grouping.numbered(short_hashes)
    return group_of_deal, len(distinct)


def _offers_by_group(by_deal: _Offers, group_of_deal: Array, group_count: int) -> _Offers:
    """A bundle's loss on a group is the sum of its losses on the group's deals."""
    pairs = by_deal.bundles * np.int64(group_count) + group_of_deal[by_deal.owners]
    distinct, pair_of_offer = grouping.numbered(pairs)
    offered, groups = np.divmod(distinct, group_count)
    return _Offers(offered, groups, np.bincount(pair_of_offer, by_deal.losses))


def match_groups(
    section: Section, rules: Sequence[Candidate], bundles: Bundles, seen: Array
) -> tuple[list[Match], int]:
    """Each rule's Match, and the number of groups.

    Only the holds in `seen`, which has a set of them for each deal, are taken to exist.
    """
    bundle_count = len(bundles.example)
    by_deal = _offers_by_deal(section, bundles, seen)
    group_of_deal, group_count = _group_deals(section, by_deal, bundle_count)
    offers = _offers_by_group(by_deal, group_of_deal, group_count)
    starts = grouping.starts_of(offers.bundles, bundle_count)

    matches = []
    for rule, its_bundles in zip(rules, bundles.of_rule, strict=True):
        own = grouping.items_of(starts, its_bundles)
        if rule.prefers:
            ranks = section.types.ranks[bundles.example[offers.bundles[own]]]
            own = own[
                grouping.highest_of_each(offers.owners[own], rule.prefers * ranks, group_count)
            ]
        matches.append(
            Match(*grouping.worst_losses(offers.owners[own], offers.losses[own], group_count))
        )
    return matches, group_count
