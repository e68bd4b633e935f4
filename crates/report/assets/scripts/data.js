// The result that the page shows.

export const data = JSON.parse(document.getElementById("data").textContent);

/** The listed articles or rows. Each knows its place, since ids may repeat. */
export const everyDocument = (data.documents ?? []).map((doc, index) =>
  Object.assign(doc, { index }),
);
/** A desk's earlier days come last, and are there only to complete their stories. */
export const documents = everyDocument.filter(({ earlier }) => !earlier);
export const total = data.articles ?? data.rows;
export const isSample = documents.length < total;

/** Each original's duplicates. */
export const copiesOf = d3.group(
  documents.filter(({ original }) => original != null),
  ({ original }) => original,
);
export const storiesByNumber = d3.index(data.stories ?? [], ({ story }) => story);

export const titleOf = (doc) => doc.title || doc.id;

/** Text that was gzipped and written in Base64. */
export function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}
