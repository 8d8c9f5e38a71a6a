// The lint of the pages' scripts and their tests. Its packages are those of browser/.

import { createRequire } from "node:module";

const load = createRequire(new URL("browser/", import.meta.url));
const [js, globals] = [load("@eslint/js"), load("globals")];

/** These are older than the lint. */
const UNLINTED = [
  "assets/play/{chain,cover,flip,lotus}-{rules,view}.js",
  "assets/play/{commentary,dom,edges,files,game,gf2,graph-view,lotus-search,main,table,words}.js",
  "browser/{chain,flip,lotus,pictures,search}.test.js",
  "browser/harness.js",
];

export default [
  { ignores: UNLINTED },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["browser/*.js"], languageOptions: { globals: globals.node } },
];
