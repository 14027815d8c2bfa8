/** Run by node in a folder with Pyodide: prints a line of JSON for each question in questions.py. */

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.js").href);
const { default: createPyodideModule } = await import(pathToFileURL("pyodide.asm.js").href);
const python = await loadPyodide({ indexURL: process.cwd(), createPyodideModule });
const packages = new Uint8Array(readFileSync("packages.zip"));
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(packages, "zip", { extractDir });
python.runPython(readFileSync(new URL("questions.py", import.meta.url), "utf8"));

const answer = python.globals.get("answer");

function reply(name) {
  try {
    return { name, answer: answer(name) };
  } catch (error) {
    return { name, error: error.message };
  }
}

for (const name of python.globals.get("QUESTIONS")) {
  // Node would hold a long line back until every question was answered.
  await new Promise((written) => process.stdout.write(`${JSON.stringify(reply(name))}\n`, written));
}
