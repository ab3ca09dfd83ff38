export { serverNow, useNow } from "./clock";
export { type Format, useFormat } from "./format";
export { defineTexts, type Language, type Translation, useLanguage } from "./texts";
