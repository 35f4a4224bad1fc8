// The catalogue of items, as a table.
import {inventory} from './api.js';
import {link} from './links.js';
import {PagedTable} from './pages.js';
import {html} from './replay.js';
import {attributesText, count, enumWords, plural} from './text.js';
import {note, tag} from './widgets.js';

// The API has no search by name, so the page looks through the catalogue itself.
const ITEMS_A_CALL = 250;

/** @param {Inventory.Item} item */
function ruleTags({rules, retired, maxHeld, conditions}) {
  return html('div.buttons', {}, retired && tag('retired', 'bad'), rules && [
    rules.unique && tag('unique', 'warn'),
    rules.bind !== 'BIND_UNSPECIFIED' &&
      tag(`binds ${rules.bindToAccount ? 'to the account ' : ''}${enumWords(rules.bind, 'BIND_')}`),
    rules.lifetimeSeconds !== '0' && tag(`lasts ${count(rules.lifetimeSeconds)} s`),
  ], maxHeld !== '0' && tag(`at most ${count(maxHeld)} held`),
              conditions.length > 0 && tag(plural(conditions.length, 'pick-up condition')));
}

/** @param {string} words A part of an item's name, id or tag, in any case. */
export function itemsTable(words = '') {
  /** @param {Inventory.Item} item */
  const matches = item =>
    [item.itemId, item.name, ...item.tags].some(text => text.toLowerCase().includes(words.toLowerCase()));
  const ifEmpty = words ? 'No item matches.' : 'The catalogue is empty.';
  return new PagedTable(['Name', 'Id', 'Tags', 'Rules', 'Properties', '#Stack'], ifEmpty, async pageToken => {
    const reply = await inventory('ListItems', {pageSize: ITEMS_A_CALL, pageToken});
    const rows = reply.items.filter(matches).map(item => [
      link(item.name || item.itemId, 'item', {item: item.itemId}), item.itemId, item.tags.join(', '), ruleTags(item),
      note(attributesText(item.properties)), count(item.maxStack),
    ]);
    return {rows, next: reply.nextPageToken, remark: `Version ${reply.version} of the catalogue.`};
  });
}
