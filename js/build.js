// Makes the package's static files from src/. They are committed, so installing needs no Node.
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { deckSheet } from "./src/art/sheet.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const outdir = process.argv[2] ?? `${here}../src/klondike_widget/static`;
const banner = "/* Generated from js/src by `make bundle`. Do not edit. */";

const options = {
  absWorkingDir: here,
  outdir,
  bundle: true,
  format: "esm",
  // Names stay, so that a stack trace can be read. Comments and indentation need not travel.
  minifyWhitespace: true,
  lineLimit: 200,
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16.4"],
  banner: { js: banner, css: banner },
};
await build({ ...options, entryPoints: { board: "src/host/widget.js" } });
await build({ ...options, entryPoints: { board: "src/styles/index.css" } });

// The command's page imports the board from the bundle above, so the package holds it once.
const setup = ({ onResolve }) =>
  onResolve({ filter: /\/board\.js$/ }, () => ({ path: "./board.js", external: true }));
await build({
  ...options,
  entryPoints: ["src/host/command.js"],
  plugins: [{ name: "board", setup }],
});

// A notebook stores the viewer again for every output, so it is as small as can be. It is a classic
// script, which runs from a file and beside RequireJS, and it carries its own styles.
const small = { ...options, format: "iife", minify: true, lineLimit: 0, banner: {} };
const styles = await build({ ...small, entryPoints: ["src/styles/viewer.css"], write: false });
await build({
  ...small,
  entryPoints: { viewer: "src/viewer/index.js", "viewer-loader": "src/viewer/loader.js" },
  define: { STYLES: JSON.stringify(styles.outputFiles[0].text) },
});

await build({
  ...options,
  entryPoints: { search: "src/search/index.js" },
  loader: { ".css": "text" },
});
await writeFile(`${outdir}/deck.svg`, deckSheet());
