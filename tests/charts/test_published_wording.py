"""The ways that published charts word a rule. Each must play like its plainly worded twin."""

import numpy as np
import pytest

import vpanalyzer as vpa
from vpanalyzer.model.strategies.sources import written_chart


def holds(game, text):
    return written_chart(vpa.load(game), f"{text}\n").allowed


def alike(game, twins):
    return [(game, typed, plain) for plain, wordings in twins.items() for typed in wordings]


ONE_WITH_ANOTHER = {
    "suited JT or QT": (
        *("suited J/Q with ten", "Suited J or Q with a 10", "J/Q with a suited ten"),
        *("ten with J or Q, suited", "10 + J/Q suited", "2 to a royal (J/Q with ten)"),
        *("2 to a royal, J or Q with a ten", "suited ten and a jack or queen"),
        "ten with a suited jack or queen",
    ),
    "suited JT, QT or KT": (
        *("suited J, Q or K with ten", "suited 10 with any face card", "T + J/Q/K (suited)"),
        *("suited any of J, Q, K with a ten", "'JT', 'QT', 'KT'", "J/Q/K with T, same suit"),
    ),
    "suited JT, QT, KT or AT": ("suited high card with a ten", "any high card with a suited 10"),
    "unsuited AK, AQ or AJ": ("ace with K/Q/J offsuit", "unsuited A with K, Q or J"),
    "suited KT, no flush penalty": ("suited K with ten, no flush penalty",),
    "J, with 8 or 9 penalty": ("J with 8 or 9 penalty",),
}
ACTIONS = {
    "straight, flush or full house": (
        *("Straight, flush or full house\tKeep all five", "straight, flush or full house: stand"),
        *("| Straight, flush or full house | Hold all 5 cards |",),
        *("straight, flush or full house -> stand pat", "straight, flush or full house (draw 0)"),
    ),
    "three of a kind": (
        *("Three of a kind\tKeep the three", "Trips → hold the trips, draw two"),
        *("three of a kind - discard the other two", "Three of a kind    Draw 2 cards"),
        *("If you have three of a kind, keep it", "trips = keep the three matching cards"),
        *("Three of a kind: keep the three of a kind and discard the rest",),
    ),
    "two pair": (
        *("Two pair\tKeep both pairs", "two pair, discard the fifth card", "Two pair | draw one"),
        *("Two pairs,Hold both pairs", "Two pair\tKeep both", "two pair (keep all four)"),
    ),
    "high pair": ("High pair\tKeep the pair", "Jacks or better: hold the pair, draw 3\nnothing"),
    "4 to a flush": (
        *("4 to a flush\tKeep the four cards", "Four to a flush | Hold the 4 suited cards"),
        *("4 to a flush\tdraw 1", "4 to a flush: keep the four, draw one", "Flush draw\tKeep them"),
        *("4 to a flush\tKeep the flush draw", "4 to a flush\tKeep the suited cards"),
    ),
    "one high card": ("One high card\tKeep it", "one high card: keep the high card, draw four"),
    "2 suited high cards": ("2 suited high cards\tKeep both", "2 suited high cards | Keep the two"),
    "pair\ndiscard everything": (
        "Hand\tAction\nPair\tKeep the pair\nNothing\tDraw five new cards",
        "| If you have | Do this |\n|---|---|\n| Pair | Keep it |\n| Anything else | Discard all |",
        "Pair\tKeep the pair\nNothing\tDiscard all five",
    ),
}
LISTS = {
    "3 to a straight flush (456, 567 or 678)": (
        *("3 to a straight flush (456; 567; 678)", "SF3 [4-5-6; 5-6-7; 6-7-8]"),
        *("SF3: 456; 567; 678", "3 to a straight flush (456;567; or 678)"),
        *("3 to a straight flush 456; 567, 678", "SF3 ('456'; '567'; '678')"),
    ),
    "suited KQ or QJ\nlow pair": ("RF2 (KQ; QJ); low pair",),
    "3 to a straight flush, 1 gap, 1 high card": ("SF3 (1 gap; 1 high card)",),
    "3 to a royal, except AKT or AQT": ("3 to a royal (except AKT; AQT)",),
}
WAYS = {
    "4 to an outside straight": (
        *("4 to a straight (2 ways)", "two-way straight draw", "4 to a 2-way straight"),
        *("ST4, two ways to fill", "straight draw (both ways)", "4 to a straight, 2-way"),
        *("4 card straight with 2 ways", "ST4 2 ways", "4 to a straight, open 2 ways"),
    ),
    "4 to an inside straight, 3+ high cards": (
        *("4 to a straight (1 way), 3+ high cards", "one-way straight draw, 3 or 4 high cards"),
        "4 to a straight (one way, at least 3 high cards)",
    ),
    "4 to a straight flush": ("4 to a straight flush (1 or 2 ways)",),
    "4 to an outside straight flush": ("SF4 (2 ways)", "4 to a two-way straight flush"),
}
LOWEST_IF = {
    "2 unsuited high cards, lowest": (
        "2 unsuited high cards (lowest two if there are 3)",
        "2 unsuited high cards (if more than 2 then pick the lowest 2)",
        "2 unsuited high cards - if you have three, keep the two lowest",
        "Two unsuited high cards (the lowest 2 of 3)",
        "2 unsuited high cards (with 3 or more, hold the lowest two cards)",
        "2 unsuited high cards (if 3, drop the highest)",
        "2 unsuited high cards, lowest when there is a choice",
        "2 unsuited high cards (lowest 2 if more than two high cards)",
        "2 unsuited high cards (if there are three, the lower two)",
        "2 unsuited high cards\tKeep the lowest two",
    ),
    "one high card, highest": ("one high card (the highest if there are several)",),
    "one high card, lowest": ("1 high card (if more than one, keep the lowest card)",),
}
BALANCES = {
    "3 to a straight flush, type 1": (
        *("3 to a straight flush (high cards - gaps >= 0)", "SF3 high cards − gaps ≥ 0"),
        *("SF3 (high cards >= gaps)", "SF3, gaps <= high cards", "SF3 (highs-gaps>=0)"),
        *("SF3 with at least as many high cards as gaps", "SF3 (no more gaps than high cards)"),
        *("SF3 (high cards minus gaps is zero or more)", "SF3 (high cards less gaps at least 0)"),
        "SF3 where the number of high cards equals or exceeds the number of gaps",
        "SF3 type 1 (high cards - gaps >= 0)",
    ),
    "3 to a straight flush, type 2": (
        "SF3 (high cards - gaps = -1)",
        "SF3, high - gaps = -1",
        "SF3 with one more gap than high cards",
    ),
    "3 to a straight flush, type 3": ("SF3 (high cards minus gaps is -2)",),
    "3 to a straight flush, type 2 or 3": ("SF3 with more gaps than high cards", "SF3 (h - g < 0)"),
}
BULLETS = {
    "two pair or better\npair\none high card": [
        "\n".join(
            bullet.format(number, "abc"[number - 1], "i" * number) + rule
            for number, rule in enumerate(("two pair or better", "pair", "1 high card"), 1)
        )
        for bullet in (
            *("- [ ] {}. ", "* [x] {}) ", "☐ {}. ", "{}. [ ] ", "[ ] ({}) ", "> {}. ", "✅ {}: "),
            *("**{}.** ", "Step {}: ", "- {}. ", "{1}) ", "{2}. ", "{} - ", "- [ ] {} ", "☐\t{}\t"),
        )
    ]
}
MARKS = {
    "pair\ntwo suited high cards\nhigh card": ("1 pair\n2 suited high cards\n1 high card",),
    "suited AK": ("A - K suited",),
    "suited KQ, KJ or QJ": ("suited KQ; KJ; QJ", "KQ; KJ; QJ suited"),
    "suited KQ\nKJ": ("'KQ'; KJ",),
    "SF3, type 1": ("3 to a straight flush where # of high cards ≥ # of gaps",),
    "2 unsuited high cards, lowest": ("Keep the lowest two unsuited high cards.",),
    "suited KQ or KJ": ("2 suited high cards: KQ; KJ", "suited (KQ; KJ)"),
    "3 to a straight flush, type 1": ("SF3 (# high cards >= # gaps)", "SF3 (gaps - highs <= 0)"),
    "pair": ("Pair\tKeep the pair; draw three", "pair (a sure thing) # high cards come later"),
    "pair\ndiscard everything": ("pair\nNo high cards\tDiscard all five",),
}
SHORTHAND = {
    "low pair\n2 unsuited high cards\ndiscard everything": (
        "Small pair\nTwo high cards of different suits\njunk - draw 5",
    ),
    "quads or better\n4 to a royal\n2 suited high cards\nhigh card": (
        "Quads+ > 4RF > 2 suited high > 1 high",
    ),
    "royal flush\nflush\n4 to a royal": (
        "Hand,EV,Example\nRoyal,800,\nFlush,6,AsKs9s5s2s\n4 to a royal,18.4,",
    ),
    "flush\npair\nFL4": (
        *(
            "1.\tFlush\t6\n2.\tPair\t1.54\n3.\tFL4\t1.2",
            "Hand,Cards to draw\nFlush,0\nPair,3\nFL4,1",
        ),
        "My chart, 2026;\nHand;Avg\nFlush;6\nPair;1,54\nFL4;0,98",
        "| Hand | Keep |\n|---|---|\n| Flush | 5 |\n| Pair | 2 |\n| FL4 | 4 |",
        "Play the first line that fits.\nflush\npair\nFL4\nReturn: 98.49%. Good luck!",
    ),
    "trips\n4 to an outside straight": ("Trips (never keep a kicker)\nST4 (open ended only)",),
}
RANGES = {
    "SF3 (345, 456 or 567)": ("3 STFL: 345-567", "SF3 (345 - 567)", "SF3: 567 thru 345"),
    "ST4 (A234, 2345 or 3456)": ("4 Straight: A234-3456",),
    "suited AK, AQ or AJ": ("AK - AJ suited", "'AH'"),
    "KQ or KJ": ("KH",),
    "format 2\nsuited 345-9TJ or suited 457-9TQ": ("suited 345-9TJ, 457-9TQ",),
    "ST4 or FL4\nsuited KQ\nK": ("format 2\n4 to a straight or flush\nK, Q suited\na king",),
    "KQJ\nQJ": ("KQJ, QJ",),
    "suited KT2, KT3, KT4, KT5, KT6, KT7, KT8 or KT9": ("KTx suited", "suited KT2-KT9"),
    "AK\nA or K": ("ace and/or king",),
    "unsuited KQJT": ("10, J, Q, K unsuited", "Unsuited K, Q, J and 10", "KQJT of mixed suits"),
}
DRAWS = {
    "4 to a flush": (
        *("Four of the same suit", "Keep four cards of one suit", "Flush draw (4 cards)"),
        *("One card short of a flush", "4 to a flush† (1.21 to 1.28)"),
    ),
    "ST4 outside": ("Four consecutive cards", "4 cards in sequence"),
    "SF3, no gaps": ("Three consecutive suited cards", "3 Card St. Flush, spread 3"),
    "3 to a royal": ("Three royal cards", "two cards away from a royal", "Royal draw, 3 cards"),
    "RF3 or SF3": ("3 to a royal or straight flush",),
    "ST4 or FL4": ("straight or flush draw", "4 to a straight/flush", "straight/flush draw"),
    "ST4 inside, 3 high cards": ("ST4i h3", "4-Inside Straight w/ 3 Hi Cards"),
}
SENTENCES = {
    "three of a kind or better": ("Three of a kind and higher", "Always keep trips and up"),
    "straight, flush or full house": ("Straight/Flush/Boat", "Pat straight / pat flush / FH"),
    "K or Q": ("a king or a queen",),
    "one high card": ("A jack or better", "High card (J-A)", "High card (jack or higher)"),
    "2 suited high cards": ("2 suited high cards (J-A)", "Two suited cards, jack or higher"),
    "AKQJ\n3 high cards\n2 high cards\nhigh card": (
        "Keep any high cards (J, Q, K, A)",
        "1 or more high cards",
    ),
    "FL4, 1+ high cards": ("4 to a flush with a high card", "4 to a flush with a jack or better"),
    "quads or trips": ("3 or 4 of a kind",),
    "pair with ace": ("Pair and an ace",),
    "SF3+1\nSF3+0": ("SF3 +1, SF3 +0",),
    "RF4\nflush\nstraight": (
        "flush\nstraight\n4 to a royal, even if it breaks a flush or straight",
        "Flush or straight (unless you have 4 to a royal)\nRF4",
    ),
    "three aces\nfull house": (
        *(
            "full house\nThree aces (break up a full house)",
            "full house\nAAA, even with a full house",
        ),
        "Full house, unless it contains three aces\nthree aces",
    ),
    "low pair": ("Low pair (below jacks)", "Pair, 2 thru 10"),
    "pair\ndiscard everything": (
        *("pair\nIf none of the above, throw everything away", "pair\nNothing? Draw five!"),
    ),
}
QUALIFIERS = {
    "low pair\nsuited KQ\nunsuited QJ": ("Pair (small)\nKQ (s)\nQJ (off)",),
    "4 to an outside straight": (
        "Straight (open)",
        "ST4 (up and down)",
        "Straight draw, open-ended",
    ),
    "4 to a flush": ("Flush (draw)", "Flush (4)", "FL4 (any other)"),
    "SF3, at most 1 gap": ("SF3 (1 hole max)",),
    "unsuited KJ, no 9 penalty": ("Unsuited KJ (not with a 9)", "KJ offsuit with no nine"),
    "ST4, except AKQJ or A234": ("4 to a straight (except AKQJ and A234)",),
    "SF3, except A23, A24, A25, A34, A35, A45 or 234": ("SF3 except 234 and ace low",),
    "SF3, type 1 or 2": ("SF3 except 2 gaps and no high cards",),
    "SF3 (A23, A24, A25, A34, A35, A45 or 234)": ("SF3, ace low or 234",),
    "high card": ("1 high card - J/Q/K/A",),
}
SLANG = {
    "RF4\nST4 outside\nlow pair\none high card\ndiscard everything": (
        "4/royal\nopen ender\nNon-paying pair\nSingle honor\ndump it all",
        "RF4: all others\nST4 open (5♣ 6♦ 7♥ 8♠ K♦)\n22 thru TT\nOne big card\nFive new cards",
    ),
    "A\nunsuited KQ, KJ or QJ\nJ, Q or K": ("One ace\n2 unsuited faces\nany face card",),
    "high pair\nlow pair\nST4 (2345-9TJQ)": (
        "HP\nLP\nST4 (2345-QJT9)",
        "JJ-AA\n22-1010\nST4 (5432-QJT9)",
    ),
    "royal\nquads\nflush\ntrips\npair\nFL4": (
        "- [ ] #1 Royal\n- [x] #2 Quads\n#3 Flush\n#4 Trips\n#5 Pair\n#6 FL4",
        "#1 Royal\n#2 Quads\n#3 Flush\n#4 Trips\n#5 Pair\n#6 Four parts of a flush",
        "Rank,Hand,Avg\n1,Royal,800\n2,Quads,25\n3,Flush,6\n4,Trips,4.3\n5,Pair,1\n6,FL4,1.2",
    ),
    "ST4 outside\nhigh card\nST4 inside": ("ST4, no gaps\nhigh card\nST4 inside",),
    "SF4\nSF3, 1 gap\npair of 2-9\nJ or Q": (
        "4 card SF\nSF 3i\n99 or lower\nSingle card: jack, queen",
        "SF4\nSF3 inside\n22-99\nlone J/Q",
    ),
    "ST4 outside\nSF3, no gaps\npair\nSF3, 1 gap\nST4 inside": (
        "Straight 4\nSF 3\npair\nSF 3i\nInside straight 4",
    ),
    "pair of J-K": (
        "Pair: jacks; queens; kings",
        "Two jacks, queens or kings",
        "KK QQ JJ",
        "JJ - KK",
        "Pair of Jacks - Kings",
    ),
    "SF4, inside\nSF3, at most 1 gap": ("SF 4i\nSF3, spread 3-4",),
    "SF4": ("SF 4, SF 4i", "4 to SF (incl. royal)"),
    "quads or better\nRF4\ntrips+": ("Quads or a straight flush (royal included)\nRF4\ntrips+",),
    "AK, AQ or AJ": ("ace with a high card",),
    "flush or straight\nlow pair": ("flush, straight\r\nlow pair\r",),
    "ST4, 2 high cards\nunsuited KQJ\nFL4": (
        "4ST 2 high cards\nKQJo\n4 to a flush: go for the flush",
    ),
    "SF3, 5-9 high": ("SF3, 5 - 9 high",),
    "full house\nthree 2-4": ("full house, trips (2-4)",),
    "flush\nSF4, no gaps": ("flush, 4 to a straight flush with no gaps",),
    "SF3, at most 1 gap": ("3/SF with no more than one gap",),
    "2 high cards, lowest": ("2 Hi (lowest)",),
}
PAYING_IN_JACKS = {
    "two pair or better\nhigh pair": (
        *(
            "any paying hand (jacks or better)",
            "Any made paying hand",
            "Keep any winning hand",
            "any winner",
        ),
        *("a hand that already pays", "Paying hands\tKeep them", "any paying combination"),
    ),
    "high pair": ("any paying pair",),
}
WITH_WILDS = {
    "three of a kind or better": (
        "any made paying hand",
        "all winning hands",
        "anything that pays",
    ),
    "2 deuces:\n4 to a royal": (
        *("2 deuces + 4 to a royal", "Two deuces and two to a royal", "2 deuces+2 royal cards"),
        *("4 to a royal with 2 deuces", "2 deuces:\ndeuces plus 2 cards to a royal flush"),
        *("2 wilds + RF4", "4 to a royal (including the two deuces)", "2 deuces + 4-card royal"),
    ),
    "1 deuce:\n4 to a straight flush\n3 to a royal": (
        "deuce + 4 to a straight flush\ndeuce + 3 to a royal",
        "1 deuce + 3 to a straight flush\n1 deuce + 2 to a royal",
        "4 to a straight flush with a deuce\ndeuce with 2 suited royal cards",
    ),
    "1 deuce:\nflush\n4 to a royal": ("1 deuce + flush\n1 deuce, 4 to a royal",),
    "1 deuce:\nflush\n4 to a royal\n0 deuces:\npair\n4 to a flush": (
        "1 deuce:\n1 - flush\n2 - 4 to a royal\n0 deuces:\n1 - pair\n2 - 4 to a flush",
    ),
    "0 deuces:\nST4 inside, except A345": ("0 deuces:\nST4 inside, except missing deuce",),
    "0 deuces:\n4 to a royal": ("4 to a royal, no deuces",),
    "1 deuce:\nthree of a kind": ("1 deuce:\ndeuce + pair", "1 deuce with any pair"),
    "3 deuces with ace\n2 deuces with ace": ("222A\nW W A",),
    "pair, even from two pair": ("Pair (never hold two pair)", "Pair (if 2 pair, keep one)"),
    "deuce + 2 consecutive suited cards": ("deuce + 2 suited connectors",),
    "1 deuce:\nSF4 (567, 678 or 789)": ("1 deuce:\n4 SF: W567-W789",),
    "1 deuce:\ndeuce only": ("1 deuce:\nOtherwise, keep the deuce and draw four",),
    "2 deuces:\nquads\nRF4\ndeuces only\n0 deuces:\nFL4\npair\nST4": (
        "**Two deuces:** quads, 4 to a royal, otherwise just the deuces\nNo deuces: FL4, pair\nST4",
        "2 deuces - quads > RF4 > deuces only\n0 deuces\tFL4\n0 deuces\tpair; ST4",
    ),
    "RF4, with 2 deuces": ("2 deuces - 4 to a royal\nNever discard a deuce!",),
    "2+ deuces:\ndeuces only": ("2+ deuces:\nkeep them\npair of aces",),
    "2 deuces:\nSF4 (67-KA)": ("2 deuces:\nSF4, 6-7 or higher", "2 deuces:\nSF4 67+, always keep"),
    "1 deuce:\nSF3 (67-KA)": ("Deuce with suited 6-7 or higher",),
    "1 deuce:\nflush\nRF4\n0 deuces:\npair\nFL4": (
        "Deuces\tHold\n1\tFlush\n1\tRF4\n0\tPair\n0\tFL4",
        "| Deuces | Hold |\n| 1 | Flush |\n| | RF4 |\n| 0 | Pair |\n| | FL4 |",
        "Wild card?,Hand\nYes,Flush\nYes,RF4\nNo,Pair\nNo,FL4",
        "If you have a deuce:\nflush\nRF4\nIf you don't have a deuce:\npair\nFL4",
    ),
    "4 deuces\n2 deuces": ("WWWW\nWW", "4 deuces:\nhold them\n2 deuces:\nhold them"),
    "five T-A": ("five of a kind, tens or higher",),
    "ST5 or trips": ("ST5, 3K",),
    "2 deuces:\nquads or better\n1 deuce:\nsuited 67 or 78\ndeuce only": (
        "2 deuces: 4K or better\n1 deuce:\nW67, W78 suited\nbare deuce\nHope this helps!",
        "Deuces,Order,Hold\n2,1,quads+\n1,1,suited 67-78\n1,2,Anything else: keep the deuce",
    ),
    "deuce with 6, 7 or 8": ("deuce + middle card (6,7,8)", "deuce + one card 6-8"),
    "2 deuces:\nsuited 67": ("2 deuces + suited 67",),
    "1 deuce:\n4 to a straight flush, no gaps": (
        *(
            "4 to a straight flush with 3 consecutive naturals",
            "SF4 (three natural cards in a row)",
        ),
        *("1 deuce:\nSF4, naturals consecutive", "deuce + 3 consecutive suited cards"),
        *("1 deuce:\n4 to a straight flush (consecutive non-wild cards)",),
        "deuce + 4 to a straight flush with three connected singletons",
    ),
    "2 deuces:\n4 to a straight flush, no gaps, 7 high or better": (
        "4 to a straight flush with 2 consecutive singletons, 6-7 or higher",
        "SF4 with two consecutive naturals (6-7 or higher)",
    ),
    "1 deuce:\n4 to a straight flush, 1+ gaps": ("SF4 with 3 non-consecutive naturals",),
}


@pytest.mark.parametrize(
    ("game", "typed", "plain"),
    [
        *alike("job-9-6", ONE_WITH_ANOTHER | ACTIONS | LISTS | LOWEST_IF),
        *alike("job-9-6", BALANCES),
        *alike("job-9-6", WAYS | BULLETS | MARKS | SHORTHAND | PAYING_IN_JACKS),
        *alike("job-9-6", RANGES | DRAWS | SENTENCES | QUALIFIERS | SLANG),
        *alike("fpdw", WITH_WILDS),
        (
            "fpdw",
            "2222\n5K\n222\n4K, 3K\n22\n2",
            "4 deuces\nfive of a kind\n3 deuces\nquads or trips\n2 deuces\n1 deuce",
        ),
        (
            "fpdw",
            "Two ducks:\nWRF4\nNo ducks:\n1P",
            "2 deuces:\n4 to a wild royal\n0 deuces:\npair",
        ),
        ("job-9-6", "Made three of a kind to full house", "trips, straight, flush or full house"),
        ("job-9-6", "QJs, KQs\nKQo\nNew hand", "suited QJ or KQ; unsuited KQ\ndiscard everything"),
        ("fpdw", "trip deuces\npair of 2s", "3 deuces\n2 deuces"),
        ("job-9-6", "suited 4K", "suited K4"),
        ("jw-20-7-5", "any paying hand", "two pair or better\npair of K-A"),
        (
            "jw-20-7-5",
            "A. Joker in hand\nflush\njoker + A/K\nB. No joker in hand\npair",
            "1 joker:\nflush\nA or K\n0 jokers:\npair",
        ),
        ("jw-20-7-5", "joker + 4 to a royal", "1 joker:\n4 to a royal"),
        (
            "ddb-9-6",
            "quads w/ kicker\nAAA + 2,3,4\nThree 2s, 3s or 4s with an A, 2, 3 or 4",
            "four aces with 2-4; four 2-4 with A-4; three aces with 2-4; three 2-4 with A-4",
        ),
        (
            "ddb-9-6",
            "any paying hand",
            "four aces with 2-4; four 2-4 with A-4; two pair or better; high pair",
        ),
    ],
)
def test_it_plays_like_its_plain_twin(game, typed, plain):
    assert np.array_equal(holds(game, typed), holds(game, plain))


@pytest.mark.parametrize(
    ("game", "typed", "plain"),
    [
        ("jw-20-7-5", "joker + high card\nhigh pair", "joker with K or A\npair of K-A"),
        ("jw-20-7-5", "High cards = K or A\nlow pair", "pair of 2-Q"),
        ("jw-20-7-5", "no joker:\n1 or 2 high cards (K or A)", "no joker:\nAK\nA or K"),
        ("jw-20-7-5", "No joker:\nLow pair (2s through Queens)", "No joker:\npair of 2-Q"),
        (
            "job-9-6",
            "Key:\nGap = a missing rank\n\nflush\nHigh pair: jacks or better\nFL4",
            "flush\nhigh pair\nFL4",
        ),
        ("job-9-6", "High card = A, K, Q, J (10 is not high)\nhigh card", "J, Q, K or A"),
        ("jw-20-7-5", "high cards = J-A\nhigh pair", "pair of J-A"),
        ("jw-20-7-5", "format 2\nhigh pair", "pair of J-A"),
        ("jw-20-7-5", "Joker strategy\nFL4, 1+ high cards", "FL4, with a king or ace"),
        ("tens-6-5", "Tens or Better chart\n\nhigh pair\n1 high card", "TT-AA\nT, J, Q, K or A"),
        (
            "job-9-6",
            "high card\nTerms:\nHigh card: A jack, queen, king, or ace. They pay if paired.",
            "J, Q, K or A",
        ),
        ("job-9-6", "high card\n\nA high card is a J, Q, K or A (not a 10)", "J, Q, K or A"),
    ],
)
def test_high_cards_are_the_charts_own(game, typed, plain):
    assert np.array_equal(holds(game, typed), holds(game, plain))


def test_a_number_after_a_set_is_its_rank():
    chart = "four of a kind, 8\n"
    assert len(vpa.ev("8s 8h 8d 8c 9s", "job-9-6", strategy=chart).chosen.hold) == 4


def test_a_list_of_kickers_is_held_with_its_trips():
    chart = "222-444 with A, 2, 3 or 4\n"
    assert len(vpa.ev("3s 3h 3d Ac 9s", "tdb-9-7", strategy=chart).chosen.hold) == 4


def test_keep_all_five_keeps_the_kicker():
    chart = "Straight or better\tKeep all five\n"
    assert len(vpa.ev("As Ah Ad Ac 3s", "ddb-9-6", strategy=chart).chosen.hold) == 5
