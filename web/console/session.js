// Whose key the page has, and so which buttons it offers. The services check each call all the same.
import {inventory} from './api.js';
import {byId, fill, html} from './replay.js';

// Items beyond these go by their ids.
const NAMED_ITEMS = 1000;

/** @typedef {'edit' | 'freeze' | 'unfreeze' | 'preview' | 'revert' | 'retry' | 'redirect'} Action */
/** @type {Action[]} */
const EVERYTHING = ['edit', 'freeze', 'unfreeze', 'preview', 'revert', 'retry', 'redirect'];
/** @type {Record<Inventory.KeyKind, Action[]>} */
const ACTIONS = {
  KEY_KIND_UNSPECIFIED: [],
  KEY_KIND_ADMIN: EVERYTHING,
  KEY_KIND_SUPPORT: EVERYTHING,
  KEY_KIND_SERVER: ['edit', 'freeze', 'retry'],
  KEY_KIND_READ_ONLY: ['preview'],
};

export const session = {
  /** @type {Inventory.GetCallerResponse | null} */
  caller: null,
  /** @type {string[]} */
  realms: [],
  /** @type {Map<string, string>} */
  itemNames: new Map(),
};

/** @param {Action} action */
export const may = action => session.caller !== null && ACTIONS[session.caller.kind].includes(action);

/** @param {string} itemId */
export const itemName = itemId => session.itemNames.get(itemId) || itemId;

/** @returns {Promise<boolean>} Whether there are more or fewer than before. */
export async function readRealms() {
  const {realms} = await inventory('ListRealms', {pageSize: 1000});
  const differs = realms.length !== session.realms.length;
  session.realms = realms;
  return differs;
}

export async function openSession() {
  const caller = await inventory('GetCaller', {});
  const [{items}] = await Promise.all([inventory('ListItems', {pageSize: NAMED_ITEMS}), readRealms()]);
  Object.assign(session, {caller, itemNames: new Map(items.map(item => [item.itemId, item.name]))});
  fill(byId('known-items'), items.map(item => html('option', {value: item.itemId}, item.name)));
}
