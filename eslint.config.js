import js from "@eslint/js";
import globals from "globals";

// The player's scripts that are neither linted nor typed. All others open with // @ts-check.
const UNCHECKED = [
  "backdrop,colours,dom,in_app,in_file,input,inspector,marks",
  "outbox,panels,player,playhead,stage,starts,tools,viewport",
];

export default [
  { ignores: [".venv*/", "site/", `kmeans_core/player/web/{${UNCHECKED.join(",")}}.js`] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
