// Stands in for a browser game's script. Cards are 0 to 51: 13 * suit + rank, with the ace as rank 0.
function payFor(cards) {
  const counts = new Array(13).fill(0);
  let ranks = 0;
  for (const card of cards) {
    counts[card % 13]++;
    ranks |= 1 << card % 13;
  }
  const flush = cards.every((card) => Math.floor(card / 13) === Math.floor(cards[0] / 13));
  const tenToAce = ranks === 0b1111000000001;
  const straight = tenToAce || ranks / (ranks & -ranks) === 0b11111;
  const pair = counts.indexOf(2);
  if (straight && flush) return tenToAce ? 800 : 50;
  if (counts.includes(4)) return 25;
  if (counts.includes(3)) return pair >= 0 ? 9 : 3;
  if (flush) return 6;
  if (straight) return 4;
  if (pair !== counts.lastIndexOf(2)) return 2;
  return pair === 0 || pair >= 10 ? 1 : 0;
}
