// Wording and numbers in the page's language.

const strings = JSON.parse(document.getElementById("strings").textContent);

export const language = document.documentElement.lang;

function numberFormat(options) {
  const format = new Intl.NumberFormat(language, options);
  // JSON has no NaN: a figure that could not be computed arrives as null.
  return (value) => (value == null ? "–" : format.format(value));
}

const decimals = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
export const formatCount = numberFormat({});
export const formatShort = numberFormat(decimals(2));
export const formatScore = numberFormat(decimals(3));
export const formatShare = numberFormat({ style: "percent", ...decimals(1) });
export const formatSigned = numberFormat({ signDisplay: "exceptZero", ...decimals(1) });
export const formatAmount = numberFormat({
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** A fraction as a CSS length between 0% and 100%. */
export const percent = (fraction) => `${Math.max(0, Math.min(1, fraction || 0)) * 100}%`;

/** The wording for `key`. `{n}` inserts a value, and `{n|row|rows}` picks a form by it. */
export function say(key, values = {}) {
  return strings[key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one) return value === 1 ? one : many;
    return typeof value === "number" ? formatCount(value) : value;
  });
}

/** A value of a column, where the result has its own words for none and for all the rarest. */
export const valueText = (value) =>
  value === "(none)" ? say("blank") : value === "…" ? say("others") : value;

/** The first `limit` items, and how many more there are. */
export function formatList(items, limit) {
  const shown = items.slice(0, limit).join(language === "ja" ? "、" : ", ");
  return items.length > limit ? `${shown} ${say("and_more", { n: items.length - limit })}` : shown;
}

/** The conditions that the run's articles were selected by. */
export const selectionTexts = (selection) =>
  selection.map(([kind, value]) => (kind === "where" ? value : say(`selected_${kind}`, { value })));
