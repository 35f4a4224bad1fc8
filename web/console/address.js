// The page's address: "#/player?realm=eu&owner=ann". It holds all that a view shows, and never the key.

/** @typedef {Record<string, string | undefined>} Query */
/**
 * What a screen is drawn from.
 * @typedef {object} View
 * @property {Query} query
 * @property {AbortSignal} left Fires when the user goes elsewhere.
 */

/** @returns {{screen: string, query: Query}} */
export function currentAddress() {
  const [path, ...rest] = location.hash.replace(/^#\/?/, '').split('?');
  return {screen: path || 'player', query: Object.fromEntries(new URLSearchParams(rest.join('?')))};
}

export const currentRealm = () => currentAddress().query.realm || 'default';

/**
 * In the present realm, unless the query names another. Empty values are left out.
 * @param {string} screen
 * @param {Query} query
 */
export function addressOf(screen, query = {}) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries({realm: currentRealm(), ...query})) {
    if (value) parameters.set(name, value);
  }
  return `#/${screen}?${parameters}`;
}

/**
 * Going to the present address loads its view again.
 * @param {string} address
 */
export function go(address) {
  if (location.hash === address) window.dispatchEvent(new Event('hashchange'));
  else location.hash = address;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} left
 * @returns {Promise<boolean>} Whether the view is still shown after that time.
 */
export function stayFor(milliseconds, left) {
  return new Promise(resolve => setTimeout(() => resolve(!left.aborted), milliseconds));
}
