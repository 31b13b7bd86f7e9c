// What the page says, in the browser's language.

import de from "./de.js";
import en from "./en.js";

const WORDS = { de, en };

export const language = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in WORDS) ?? "en";

export const figure = (score) => score.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const number = (value) => value.toLocaleString(language);
const counted = (one, many) => (count) => `${number(count)} ${count === 1 ? one : many}`;

export const words = WORDS[language]({ figure, number, counted });

export const countWords = (text) => text.match(/\p{L}\S*/gu)?.length ?? 0;
