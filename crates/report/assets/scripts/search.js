// Finding words regardless of width and case: in what the page shows, and in the index of terms.

import { data, documents, unpack } from "report/data";
import { fold } from "report/highlight";

export const searchWords = (query = "") => fold(query).split(/\s+/).filter(Boolean);

const ADDRESS = /(?:https?:\/\/|www\.)[!-~]+/g;

/** A line per term: its spellings, a tab, and the gaps between its documents in hexadecimal. */
const lines = data.packed_index ? (await unpack(data.packed_index)).split("\n") : [];
const terms = lines.map((line) => line.slice(0, line.indexOf("\t")));

function shownText(doc) {
  const own = Object.values(doc.own ?? {});
  const texts = [doc.title ?? doc.id, doc.text ?? doc.excerpt, doc.outlet, doc.label, ...own];
  return (doc.folded ??= fold(texts.join("\n")).replace(ADDRESS, " "));
}

/** Marks the documents that have a term with `word` in it. */
function holdersOf(word) {
  const holders = new Uint8Array(documents.length);
  terms.forEach((term, at) => {
    if (!term.includes(word)) return;
    let index = 0;
    for (const gap of lines[at].slice(term.length + 1).split(" "))
      holders[(index += parseInt(gap, 16))] = 1;
  });
  return holders;
}

/** The test of a document for all the words of `query`. */
export function searchFor(query) {
  const words = searchWords(query).map((word) => [word, holdersOf(word)]);
  const id = query.trim();
  return (doc) =>
    doc.id === id ||
    words.every(([word, holders]) => holders[doc.index] || shownText(doc).includes(word));
}

// Done once the page is up, so that neither opening it nor the first search pays for it.
setTimeout(() => documents.forEach(shownText), 200);
