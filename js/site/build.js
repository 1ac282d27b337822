// Builds the game: node js/site/build.js PACKAGES OUT, where PACKAGES holds the unpacked Python
// packages that it runs. site_builder calls this.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { loadPyodide, version } from "pyodide";
import { icon } from "./icon.js";

const [packages, out] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));
const fromPyodide = (name) => readFile(join(here, "../node_modules/pyodide", name));
const digest = (contents) => createHash("sha256").update(contents).digest("hex").slice(0, 10);
const files = [];

async function write(name, contents) {
  await mkdir(dirname(join(out, name)), { recursive: true });
  await writeFile(join(out, name), contents);
}

/** Writes a file that the game needs offline, under a name that changes with its contents. */
async function writeAsset(name, contents) {
  const hashed = name.replace(".", `-${digest(contents)}.`);
  await write(`game/${hashed}`, contents);
  files.push(`game/${hashed}`);
  return hashed;
}

async function bundle(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(here, entry)],
    define: { BUILD: JSON.stringify(constants) },
    external: ["node:*", "ws"], // Pyodide asks for these only under Node
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    charset: "utf8",
    target: ["chrome111", "firefox115", "safari16.4"],
  });
  return outputFiles[0].text;
}

/** Bytecode suits one version of Python, so Pyodide itself compiles it. */
async function compile() {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/packages", packages);
  pyodide.runPython(await readFile(join(here, "../../site_builder/bytecode.py"), "utf8"));
  return ["/stdlib.zip", "/code.zip"].map((path) => pyodide.FS.readFile(path));
}

const [stdlib, code] = await compile();
const wasm = await fromPyodide("pyodide.asm.wasm");
const pyodide = `pyodide-${version}/`;
await write(`game/${pyodide}pyodide.asm.wasm`, wasm);
files.push(`game/${pyodide}pyodide.asm.wasm`);

const { info } = JSON.parse(await fromPyodide("pyodide-lock.json"));
const workerScript = await bundle("worker.js", {
  pyodide,
  stdlib: await writeAsset("stdlib.zip", stdlib),
  code: await writeAsset("klondike.zip", code),
  lock: JSON.stringify({ info, packages: {} }),
  bytes: wasm.length + stdlib.length + code.length,
});
const worker = `game/${await writeAsset("worker.js", workerScript)}`;
const script = `game/${await writeAsset("page.js", await bundle("page.js", { worker }))}`;
const styles = await bundle("page.css");
const page = (await readFile(join(here, "index.html"), "utf8"))
  .replace('"page.js"', `"${script}"`)
  .replace("<style>", () => `<style>${styles}`); // in the page, so that the table shows at once

await write("index.html", page);
await write("offline.js", await bundle("offline.js", { id: digest(page), page, files }));
await write("icon.svg", icon());
await write("manifest.json", await readFile(join(here, "manifest.json")));
