/** The pages as `vpa web` serves them: each question is posted to its page's address. */

import { startWith } from "./app.js";
import { tabMemory } from "./dom.js";
import { form } from "./fields.js";

// Names this tab's seats at the practice machines.
tabMemory.seat ??= crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {unknown} cause */
function unanswered(cause) {
  throw new Error(`vpa does not answer. Is “vpa web” still running? (${cause})`);
}

/**
 * @param {URLSearchParams} query
 * @param {File} file
 */
function withFile(query, file) {
  const body = new FormData();
  for (const [name, text] of query) body.append(name, text);
  body.append("file", file);
  return body;
}

/** @type {import("./answers.js").Answerer} */
async function fromServer({ path, query, move, file }, signal, onLine) {
  if (file && file.size > Number(form.dataset.mostBytes)) {
    throw new Error(`${file.name} is over 1 MB, the limit for a request.`);
  }
  const body = file ? withFile(query, file) : query;
  const headers = { "X-Seat": tabMemory.seat, ...(move && { "X-Move": move }) };
  const request = { method: "POST", body, headers, signal };
  const response = await fetch(path, request).catch(unanswered);
  if (!response?.ok) throw new Error(await response?.text());
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const read = await reader.read().catch(unanswered);
    if (!read?.value) return;
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) onLine(JSON.parse(line));
  }
}

startWith(fromServer);
