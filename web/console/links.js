// Names that lead to their own views.
import {addressOf} from './address.js';
import {html} from './replay.js';
import {itemName} from './session.js';
import {attributesText, count} from './text.js';

const SHOWN_ID_LETTERS = 8;

/**
 * @param {string} text
 * @param {string} screen
 * @param {import('./address.js').Query} query
 */
export const link = (text, screen, query) => html('a', {href: addressOf(screen, query)}, text);

/** @param {string} owner */
export const ownerLink = owner => owner && link(owner, 'player', {owner});

/** @param {string} item */
export const itemLink = item => html('a', {href: addressOf('item', {item}), title: item}, itemName(item));

/** @param {string} fight */
export const fightLink = fight => link(fight, 'fights', {fight});

/**
 * Ids that were made at about the same time start alike, so the end is shown.
 * @param {string} instance
 */
export function instanceLink(instance) {
  return instance && html('a.instance', {href: addressOf('item', {instance}), title: `The trail of ${instance}`},
                          `#${instance.slice(-SHOWN_ID_LETTERS)}`);
}

/** @param {{itemId: string, quantity: string, attributes: Record<string, string>, instanceId: string}[]} amounts */
export function amountLines(amounts) {
  return amounts.map(({itemId, quantity, attributes, instanceId}) =>
    html('div', {}, `${count(quantity)} `, itemLink(itemId), ' ', instanceLink(instanceId), ' ',
         html('small', {}, attributesText(attributes))));
}
