import js from "@eslint/js";
import globals from "globals";

const PAGE = "client/page/**/*.{js,jsx}";
const ONLY_TEXT = "Players' text must stay text. Only art/ and ui/art.jsx handle markup.";

export default [
  { ignores: [".venv/", ".firefox/", ".redis/", "dist/", "client/wartable_client/web/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.mjs", "tests/page/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: [PAGE],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: {
      // ESLint does not see a component's use in JSX. The type check does.
      "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]", argsIgnorePattern: "^[A-Z]" }],
      "no-restricted-globals": ["error", { name: "Date", message: "Clocks can be wrong." }],
    },
  },
  {
    files: [PAGE],
    ignores: ["client/page/art/svg.js", "client/page/ui/art.jsx"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: ONLY_TEXT,
        })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: ONLY_TEXT },
        { selector: "JSXText[value=/[A-Za-z]/]", message: "Words come from t() and messages/." },
      ],
    },
  },
];
