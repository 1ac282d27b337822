/** What build.js writes into the scripts. Each gets the part that it uses. */
declare const BUILD: {
  worker: string;
  pyodide: string;
  stdlib: string;
  code: string;
  lock: string;
  bytes: number;
  id: string;
  page: string;
  files: string[];
};

declare module "pyodide/pyodide.asm.mjs";
