// lexicon.js is made by script.go from server/lexicon/secrets.txt: a regular expression's source for each list.
declare const patterns: Record<string, string>;
export default patterns;
