/** Run by node in a folder with Pyodide: compiles the Python in the zip files that it is given. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
for (const name of process.argv.slice(2)) {
  python.FS.writeFile("/source.zip", readFileSync(name));
  python.runPython("compile_zip('/source.zip', '/compiled.zip')");
  writeFileSync(name, python.FS.readFile("/compiled.zip"));
}
