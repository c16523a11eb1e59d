import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts share one scope; tsc sees them all together and finds undefined names.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "no-redeclare": ["error", { builtinGlobals: false }],
      eqeqeq: ["error", "smart"],
      "max-lines": ["error", 450],
    },
  },
];
