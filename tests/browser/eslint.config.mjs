// Run from the repository's root: tests/browser/node_modules/.bin/eslint -c tests/browser/eslint.config.mjs

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/report/assets/vendor/"] },
  js.configs.recommended,
  { rules: { "no-var": "error", "prefer-const": "error", eqeqeq: ["error", "smart"] } },
  {
    files: ["crates/**/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
  },
  {
    files: ["tests/**/*.mjs"],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
];
