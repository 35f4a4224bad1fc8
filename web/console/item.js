// Item: an item's supply, or the trail of one unique item.
import {addressOf} from './address.js';
import {CallError, inventory} from './api.js';
import {itemsTable} from './catalogue.js';
import {filterForm} from './forms.js';
import {itemLink, link, ownerLink} from './links.js';
import {html} from './replay.js';
import {revertibleChanges} from './search.js';
import {itemName} from './session.js';
import {supplyReport} from './supply.js';
import {attributesText, offerOf, placeText, timeText} from './text.js';
import {actions, awaited, empty, facts, heading, note, panel, tabs} from './widgets.js';

/** @typedef {import('./address.js').View} View */

const PERIODS = [7, 30, 90, 365];

/** @param {View} view */
function finder({query}) {
  return [
    heading('Find an item'),
    html('div.card.pair', {},
         filterForm('Find', [{name: 'find', label: 'Name, id or tag', first: true}]),
         filterForm('Show its trail', [{name: 'instance', label: 'Unique item\'s id', required: true}])),
    panel('Choose an item to see its supply', null, itemsTable(query.find).element),
  ];
}

/**
 * @param {string} item
 * @param {View} view
 */
function supplyPage(item, {query}) {
  const days = PERIODS.find(each => String(each) === query.days) || 30;
  const periods = tabs(PERIODS.map(each =>
    [`${each} days`, addressOf('item', {item, days: String(each)}), each === days]));
  return [heading(itemName(item), note(item), actions(link('Its changes', 'search', {item}), periods)),
          awaited(async () => supplyReport(item, await inventory('GetSupply', {itemId: item, days}), days))];
}

/** @param {string} instanceId */
async function whereabouts(instanceId) {
  try {
    const {item, inventoryId, ownerId, slot} = await inventory('GetInstance', {instanceId});
    return item && facts([
      ['Item', itemLink(item.itemId)], ['Owner', ownerLink(ownerId)],
      ['Place', offerOf(inventoryId) ? placeText(inventoryId) : `${inventoryId}, ${slot ? `slot ${slot}` : 'mailbox'}`],
      ['Attributes', attributesText(item.attributes)], ['Bound to', item.boundTo],
      ['Expires (UTC)', timeText(item.expiresAt)],
    ]);
  } catch (error) {
    if (!(error instanceof CallError && error.message.startsWith('INSTANCE_NOT_FOUND'))) throw error;
    return empty('Nobody in this realm holds it. If it was ever here, its trail says where it went.');
  }
}

/**
 * @param {string} instance
 * @param {View} view
 */
function trailPage(instance, {left}) {
  const {changes} = revertibleChanges({query: {instance}, left}, 'No change names this id.');
  return [heading('Unique item', note(instance)), panel('Where it is now', null, awaited(() => whereabouts(instance))),
          panel('Its trail, newest first', null, changes.element)];
}

/** @param {View} view */
export function itemScreen(view) {
  const {item, instance} = view.query;
  if (instance) return trailPage(instance, view);
  return item ? supplyPage(item, view) : finder(view);
}
