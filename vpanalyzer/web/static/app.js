/** All the pages' scripts. Whoever starts them says where Python is. */

import { answerWith } from "./answers.js";
import { start } from "./tabs.js";
import "./card.js";
import "./hand.js";
import "./play.js";

/** @param {import("./answers.js").Answerer} answerer */
export function startWith(answerer) {
  answerWith(answerer);
  start();
}
