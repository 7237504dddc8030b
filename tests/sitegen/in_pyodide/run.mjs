/** Runs a Python script on a built site's runtime. Usage: node run.mjs RUNTIME_FOLDER SCRIPT BUNDLE... */
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, script, ...bundles] = process.argv.slice(2);
const named = (pattern) => join(runtime, readdirSync(runtime).find((name) => pattern.test(name)));
const { loadPyodide } = await import(pathToFileURL(join(named(/^pyodide-/), "pyodide.mjs")));

function fsInit(files) {
  files.mkdir("/bundles");
  bundles.forEach((path, index) => files.writeFile(`/bundles/${index}`, readFileSync(path)));
}

try {
  const pyodide = await loadPyodide({ stdLibURL: named(/^boot-/), fsInit });
  // Panel imports this, which a browser has.
  globalThis.XMLHttpRequest = class {};
  pyodide.runPython(readFileSync(script, "utf8"));
  // Panel leaves callbacks waiting, which would keep Node.js running.
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
