import js from "@eslint/js";
import globals from "globals";

const known = { ...globals.browser, MathJax: "readonly", Reveal: "readonly", RevealNotes: "readonly" };

export default [
  js.configs.recommended,
  { languageOptions: { globals: known }, rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  { files: ["**/search.js"], languageOptions: { globals: { Stemmer: "readonly", stopwords: "readonly" } } },
  { files: ["**/{scene,explore}/static/*.js"], languageOptions: { sourceType: "script" } },
];
