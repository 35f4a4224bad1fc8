// The parts that every screen is made of.
import {byId, fill, html} from './replay.js';

/** @typedef {import('./replay.js').Child} Child */

const TOAST_MILLISECONDS = 10000;

/**
 * @param {string} title
 * @param {...Child} beside
 */
export const heading = (title, ...beside) => html('div.heading', {}, html('h1', {tabindex: -1}, title), beside);

/**
 * @param {Child} title
 * @param {Child} beside
 * @param {...Child} body
 */
export const panel = (title, beside, ...body) =>
  html('section.card.panel', {}, html('div.heading', {}, html('h2', {}, title), beside), body);

/** @param {...Child} children */
export const actions = (...children) => html('div.actions', {}, children);

/** @param {...Child} children */
export const empty = (...children) => html('p.empty', {}, children);

/** @param {...Child} children */
export const note = (...children) => html('small.note', {}, children);

/**
 * @param {string} text
 * @param {'' | 'good' | 'bad' | 'warn' | 'cold'} tone
 */
export const tag = (text, tone = '') => html(`span.tag.${tone}`, {}, text);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{tone?: '' | 'primary' | 'danger' | 'small', key?: string}} options See redraw() for the key.
 */
export const button = (label, onclick, {tone = '', key = label} = {}) =>
  html(`button.${tone}`, {type: 'button', onclick, 'data-key': key}, label);

/** @param {[string, string, boolean][]} entries Each one's label, its address, and whether it is shown. */
export const tabs = entries => html('div.tabs', {}, entries.map(([label, href, current]) =>
  html('a', {href, 'data-key': `tab ${label}`, 'aria-current': current ? 'page' : 'false'}, label)));

/** @param {[string, Child][]} entries Those with no value are left out. */
export const facts = entries => html('dl.facts', {}, entries.filter(([, value]) => value)
  .map(([name, value]) => html('div', {}, html('dt', {}, name), html('dd', {}, value))));

/** @param {[string, string, string?][]} entries Each one's title, figure and note. */
export const tiles = entries => html('div.tiles', {}, entries.map(([title, figure, remark]) =>
  html('div.tile', {}, html('h2', {}, title), html('b', {}, figure), html('small', {}, remark))));

/**
 * @param {string[]} headings One that starts with "#" is over figures.
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const kinds = headings.map(text => (text.startsWith('#') ? 'figure' : ''));
  const top = headings.map((text, column) => html(`th.${kinds[column]}`, {scope: 'col'}, text.replace(/^#/, '')));
  const body = rows.map(cells => html('tr', {}, cells.map((cell, column) => html(`td.${kinds[column]}`, {}, cell))));
  return html('div.list', {}, html('table', {}, html('thead', {}, html('tr', {}, top)), html('tbody', {}, body)));
}

/**
 * A service's message is "REASON_TOKEN: what was wrong". The words come first, and the token is kept for a ticket.
 * @param {string} message
 */
export function errorWords(message) {
  const parts = /^([A-Z_]+): (?:operations\[\d+\]: )?(.+)$/s.exec(message);
  return parts ? [`${parts[2][0].toUpperCase()}${parts[2].slice(1)} `, html('code', {}, parts[1])] : message;
}

/**
 * @param {unknown} error
 * @param {string} lead
 * @param {() => unknown} [retry]
 */
export function problem(error, lead = '', retry = undefined) {
  return html('div.problem', {role: 'alert'},
              html('span', {}, lead && html('b', {}, `${lead} `), errorWords(/** @type {Error} */ (error).message)),
              retry && button('Try again', retry));
}

/**
 * Like fill(), but the keyboard's focus stays on the element with the same data-key or address.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function redraw(element, ...children) {
  /** @param {Element} each */
  const keyOf = each => each.getAttribute('data-key') || each.getAttribute('href');
  const focused = document.activeElement;
  const key = focused && element.contains(focused) && keyOf(focused);
  fill(element, children);
  const again = key && [...element.querySelectorAll('[data-key], a')].find(each => keyOf(each) === key);
  if (again instanceof HTMLElement) again.focus({preventScroll: true});
  return element;
}

/**
 * Stands in for what `load` will give, or for its failure.
 * @param {() => Promise<Child>} load
 */
export function awaited(load) {
  const place = html('div.stacked');
  const attempt = async () => {
    place.setAttribute('aria-busy', 'true');
    redraw(place, await load().catch(error => problem(error, '', attempt)));
    place.removeAttribute('aria-busy');
  };
  attempt();
  return place;
}

/** @param {string} text What has just been done. */
export function toast(text) {
  const line = html('p', {}, text);
  fill(byId('toast'), line);
  setTimeout(() => line.remove(), TOAST_MILLISECONDS);
}
