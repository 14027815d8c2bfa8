"""What the words of a chart mean, for the key of a card."""

# By the pattern that finds a word in a rule: its heading, and its meaning.
GLOSSARY = {
    "of the time": ("Of the time", "the other cards decide. Under 50%, if unsure, do not change."),
    r"\bhigh (?:cards?\b(?! \()|pair)|low pair": ("High", "J, Q, K or A."),
    r"\b[2-9TJQKA] high(?! card)": ("Q high", "the top card held is a queen. An ace is top."),
    r"\b[2-9JQKA]*T[2-9]*\b": ("T", "ten."),
    r"\b[2-9TJQKA]-[2-9TJQKA]\b": ("2-4", "any rank from 2 to 4. A-4 is A, 2, 3 or 4."),
    "five of a kind or better": ("Better", "a wild royal is better than five of a kind."),
    "to a natural royal": ("Natural", "all five cards count as printed."),
    "highest card": ("Highest card", "of those dealt that are not wild. An ace is highest."),
    ", lowest": ("Lowest", "of the holds that fit, the one with the lowest cards."),
    ", from ": ("From", "only when you were dealt that hand."),
    "quick quads": ("Quick quads", "three 2-T, and two cards that add up to that rank."),
    "quick quads|lower kicker|add up": ("Adding up", "only a 2-T can be added up to. An ace is 1."),
    "unsuited": ("Unsuited", "not all of one suit."),
    "gap": ("Gap", "a rank missing between the cards held."),
    "outside|inside": ("Outside", "in a row, with no ace. Any other is inside."),
    "penalt": ("Penalty", "a discard that would have helped: by suit, by rank, or as a high card."),
    "flush card": ("Flush card", "one in the suit that you hold."),
    "straight (?:flush )?card": ("Straight card", "one that fits a straight with the ranks held."),
    "straight flush card": ("Straight flush card", "one that is both."),
    "(?:2 or more|at most 1) [a-z ]+ card": ("Counting discards", "two of a rank count as one."),
}
