module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { sourceType: "script", globals: require("globals").browser } }];
