import js from "@eslint/js";
import globals from "globals";

// The player's scripts that are neither linted nor typed. tsconfig.json lists those that are.
const UNCHECKED = [
  "backdrop,charts,colours,dom,in_app,in_file,input,inspector,marks",
  "outbox,panels,player,playhead,stage,starts,tools,viewport",
];

export default [
  { ignores: [".venv/", `kmeans_core/player/web/{${UNCHECKED.join(",")}}.js`] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
