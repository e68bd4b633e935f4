// Wording and numbers in the page's language.

const strings = JSON.parse(byId("strings").textContent);

function numberFormat(options) {
  const format = new Intl.NumberFormat(document.documentElement.lang, options);
  // JSON has no NaN: a figure that could not be computed arrives as null.
  return (value) => (value == null ? "–" : format.format(value));
}

const decimals = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
const formatCount = numberFormat({});
const formatShort = numberFormat(decimals(2));
const formatScore = numberFormat(decimals(3));
const formatShare = numberFormat({ style: "percent", ...decimals(1) });
const formatSigned = numberFormat({ signDisplay: "exceptZero", ...decimals(1) });
const formatAmount = numberFormat({
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** A fraction as a CSS length between 0% and 100%. */
const percent = (fraction) => `${Math.max(0, Math.min(1, fraction || 0)) * 100}%`;

/** The wording for `key`. `{n}` inserts a value, and `{n|row|rows}` picks a form by it. */
function say(key, values = {}) {
  return strings[key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = values[name];
    if (one) return value === 1 ? one : many;
    return typeof value === "number" ? formatCount(value) : value;
  });
}

/** The first `limit` items, and how many more there are. */
function formatList(items, limit) {
  const shown = items.slice(0, limit).join(document.documentElement.lang === "ja" ? "、" : ", ");
  return items.length > limit ? `${shown} ${say("and_more", { n: items.length - limit })}` : shown;
}
