// `npm run lint` runs ESLint in the folder above, so that it reaches the lesson page's scripts too.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["**/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/worker/*.js"], languageOptions: { globals: globals.worker } },
  { files: ["**/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
