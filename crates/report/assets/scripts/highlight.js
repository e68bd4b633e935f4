// Marking words in a text, regardless of width and case.

import { el } from "report/dom";

/** The form that terms have. Final sigma is levelled so that context never changes a letter. */
export const fold = (text) => text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ");

/** A character with the marks that NFKC may merge into it, as in ｶﾞ. */
const LETTER = /.[\p{M}\uff9e\uff9f]*/gsu;
const LATIN_PAIR = /^[a-z]{2}$/;

function* occurrences(text, word) {
  if (!word) return;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    yield [at, at + word.length];
  }
}

/** `text` as strings and <mark> elements, for a cluster's `keywords` and the searched `words`. */
export function highlight(text, keywords, words) {
  const letters = text.match(LETTER) ?? [];
  const forms = letters.map(fold);
  const folded = forms.join("");
  // Folding changes lengths (㌔ becomes キロ), so each position remembers its letter.
  const letterAt = forms.flatMap((form, index) => Array(form.length).fill(index));
  const kinds = letters.map(() => null);
  const mark = (kind, [start, end]) => kinds.fill(kind, letterAt[start], letterAt[end - 1] + 1);
  const splitsWord = (at) => at > 0 && LATIN_PAIR.test(folded.slice(at - 1, at + 1));

  for (const keyword of keywords) {
    for (const range of occurrences(folded, fold(keyword))) {
      // The keyword "ai" is not in "said".
      if (!range.some(splitsWord)) mark("keyword", range);
    }
  }
  for (const word of words) {
    for (const range of occurrences(folded, word)) mark("found", range);
  }

  const runs = [];
  letters.forEach((letter, index) => {
    if (kinds[index] === kinds[index - 1]) runs.at(-1).text += letter;
    else runs.push({ kind: kinds[index], text: letter });
  });
  return runs.map((run) => (run.kind ? el(`mark.${run.kind}`, {}, run.text) : run.text));
}

/** The excerpt, or the passage of the whole text that a search found beyond it. */
export function passage(doc, words) {
  const excerpt = doc.excerpt ?? "";
  if (!doc.text || words.length === 0 || fold(excerpt).includes(words[0])) return excerpt;
  const sentence = doc.text.split(/(?<=[。\n])/).find((part) => fold(part).includes(words[0]));
  return sentence ? `… ${sentence.trim()}` : excerpt;
}
