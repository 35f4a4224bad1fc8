// The API's values in words. No int64 passes through a JavaScript number on its way to the screen.

const ESCROW_PREFIX = 'lairkeep/offer/';

/** @param {string | bigint | number} whole */
export const count = whole => BigInt(whole).toLocaleString('en').replace('-', '−');

/** @param {string | bigint} whole */
export const signedCount = whole => (BigInt(whole) > 0 ? '+' : '') + count(whole);

/**
 * @param {string | number} whole
 * @param {string} noun
 */
export const plural = (whole, noun) => `${count(whole)} ${noun}${String(whole) === '1' ? '' : 's'}`;

/**
 * "2027-03-01 12:00:05". It stays in UTC, so that a ticket means the same in every office.
 * @param {string} time
 */
export const timeText = time => time.slice(0, 19).replace('T', ' ');

/**
 * From a date field, which holds UTC with or without its seconds, to RFC 3339.
 * @param {string | undefined} value
 */
export const timeOfField = value => (value ? `${value}${value.length === 16 ? ':00' : ''}Z` : '');

/**
 * "read only" for KEY_KIND_READ_ONLY.
 * @param {string} name
 * @param {string} prefix
 */
export const enumWords = (name, prefix) => name.replace(prefix, '').replace(/_/g, ' ').toLowerCase();

/**
 * The offer whose goods the inventory holds in escrow; empty for any other inventory.
 * @param {string} inventoryId
 */
export const offerOf = inventoryId =>
  (inventoryId.startsWith(ESCROW_PREFIX) ? inventoryId.slice(ESCROW_PREFIX.length) : '');

/** @param {string} inventoryId */
export const placeText = inventoryId => (offerOf(inventoryId) ? `the offer ${offerOf(inventoryId)}` : inventoryId);

/** @param {Record<string, string>} attributes */
export const attributesText = attributes =>
  Object.keys(attributes).sort().map(key => `${key}=${attributes[key]}`).join(', ');

/**
 * The reverse, for values with no comma.
 * @param {string} text
 * @returns {Record<string, string>}
 */
export function attributesOf(text) {
  const pairs = text.split(',').filter(pair => pair.trim()).map(pair => pair.split('='));
  return Object.fromEntries(pairs.map(([key, ...value]) => [key.trim(), value.join('=').trim()]));
}

/**
 * How fresh and how complete something from the realm's feed is.
 * @param {{asOf: string, completeSince: string}} reply
 */
export function freshnessText({asOf, completeSince}) {
  return [asOf && `As of ${timeText(asOf)} UTC.`,
          completeSince && `Changes before ${timeText(completeSince)} may be missing.`].filter(Boolean).join(' ');
}
