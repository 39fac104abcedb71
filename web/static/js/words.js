// Writing what was tapped or filled in as a verb-first line.

const QUOTES = /["“”„]/g;
const PUNCTUATION = /[,;=:"“”„]|(^| )(#( |$)|[-–—])|\.$/;

export const quoted = (text) => `"${text.replace(QUOTES, "'")}"`;

/** Words that must stay one value, in quotes if the language would otherwise take them apart. */
export function asOneValue(text, keywords) {
  const holdsKeyword = text.toLowerCase().split(/\s+/).some((word) => keywords.includes(word));
  return holdsKeyword || PUNCTUATION.test(text) ? quoted(text) : text;
}

/** A keyword with its value, or nothing if there is no value. */
export const keyword = (word, value) => (value ? `${word} ${value}`.trim() : "");

export const lineOf = (...parts) => parts.filter(Boolean).join(" ");
