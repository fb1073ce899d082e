import js from "@eslint/js";
import globals from "globals";

const WEB = "client/wartable_client/web";

export default [
  { ignores: [".venv/", "dist/", `${WEB}/vendor/`] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: [`${WEB}/**/*.js`], languageOptions: { globals: globals.browser } },
  {
    files: [`${WEB}/**/*.js`],
    ignores: [`${WEB}/art/svg.js`],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' text must stay text: build nodes with draw/dom.js.",
        })),
      ],
      "no-restricted-globals": ["error", { name: "Date", message: "Clocks can be wrong." }],
    },
  },
];
