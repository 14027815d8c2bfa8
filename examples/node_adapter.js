// Lets vpa audit a script written for the browser, unchanged:
//   vpa audit evaluator job-9-6 --run "node examples/node_adapter.js examples/browser_game.js payFor"
// The function gets five numbers from 0 to 51, and returns a pay per coin or a row's name.
const fs = require("node:fs");
const readline = require("node:readline");
const vm = require("node:vm");

// Change these three to match how your game numbers its cards.
const RANKS = "A23456789TJQK";
const SUITS = "cdhs";
const number = (card) => 13 * SUITS.indexOf(card[1]) + RANKS.indexOf(card[0]);

const [script, name] = process.argv.slice(2);
globalThis.window = globalThis;
console.log = () => {}; // the game's own logging would be read as answers
vm.runInThisContext(fs.readFileSync(script, "utf8"), { filename: script });
const evaluate = vm.runInThisContext(name);

let answers = [];
function flush() {
  if (answers.length) process.stdout.write(answers.join("\n") + "\n");
  answers = [];
}
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    if (answers.push(evaluate(line.split(" ").map(number))) === 10000) flush();
  })
  .on("close", flush);
