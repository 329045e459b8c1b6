import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "kmeans_core/player/web/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
