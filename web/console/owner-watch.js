// An owner's inventories, kept up to date through the WebSocket.
import {currentRealm, stayFor} from './address.js';
import {CallError, fullName, listeners, originOf, storedKey} from './api.js';
import {attributesText} from './text.js';

const FIRST_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 5000;
// The service sends heartbeats far more often. A cut connection may never say that it has closed.
const SILENCE_MILLISECONDS = 45000;
const LASTING_CODES = ['invalid_argument', 'permission_denied', 'unimplemented'];

/** @param {Inventory.ItemAmount | Inventory.MailboxChange} entry */
export const mailKey = ({itemId, attributes, instanceId, boundTo, expiresAt}) =>
  JSON.stringify([itemId, attributesText(attributes), instanceId, boundTo, expiresAt]);

/**
 * @param {Inventory.Inventory} held
 * @param {Inventory.Change} change
 * @returns {Inventory.Inventory}
 */
function changed(held, change) {
  const stacks = new Map(held.stacks.map(stack => [stack.slot, stack]));
  for (const {slot, after} of change.slots) {
    if (after && after.quantity !== '0') stacks.set(slot, {...after, slot});
    else stacks.delete(slot);
  }
  const mailbox = new Map(held.mailbox.map(entry => [mailKey(entry), entry]));
  for (const entry of change.mailbox) {
    if (entry.after === '0') mailbox.delete(mailKey(entry));
    else mailbox.set(mailKey(entry), {...entry, quantity: entry.after, slot: 0});
  }
  return {...(change.settingsAfter || held), inventoryId: held.inventoryId, version: change.version,
          slotCount: change.slotCountAfter, stacks: [...stacks.values()], mailbox: [...mailbox.values()]};
}

/**
 * @typedef {object} OwnerListener
 * @property {(inventories: Inventory.Inventory[], time: string) => void} onUpdate With the last change's time, if any.
 * @property {(error: CallError) => void} onBroken
 */

/**
 * @param {Map<string, Inventory.Inventory>} held
 * @param {Inventory.WatchOwnerResponse} message
 */
function apply(held, {kind, inventories, changes, removedInventoryIds}) {
  if (kind === 'WATCH_KIND_SNAPSHOT') held.clear();
  for (const whole of inventories) held.set(whole.inventoryId, whole);
  for (const {inventoryId, change} of changes) {
    const before = held.get(inventoryId);
    if (change && change.deleted) held.delete(inventoryId);
    else if (change && before) held.set(inventoryId, changed(before, change));
  }
  for (const id of removedInventoryIds) held.delete(id);
}

/**
 * @param {string} ownerId
 * @param {OwnerListener['onUpdate']} onUpdate
 * @param {AbortSignal} left
 * @returns {Promise<CallError>} Why it ended.
 */
function watchOnce(ownerId, onUpdate, left) {
  return new Promise(resolve => {
    const socket = new WebSocket(`${originOf('Inventory').replace(/^http/, 'ws')}/ws`);
    const request = {realm: currentRealm(), ownerId};
    /** @type {Map<string, Inventory.Inventory>} */
    const held = new Map();
    let time = '';
    /** @param {CallError} error */
    const end = error => {
      clearTimeout(silence);
      left.removeEventListener('abort', drop);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve(error);
    };
    const drop = () => end(new CallError('unreachable', 'The live connection is lost.'));
    let silence = setTimeout(drop, SILENCE_MILLISECONDS);
    left.addEventListener('abort', drop);
    socket.onclose = drop;
    socket.onopen = () => {
      if (storedKey()) socket.send(JSON.stringify({credential: storedKey()}));
      socket.send(JSON.stringify({id: 1, method: fullName('Inventory', 'WatchOwner'), request}));
    };
    socket.onmessage = event => {
      clearTimeout(silence);
      silence = setTimeout(drop, SILENCE_MILLISECONDS);
      /** @type {{response?: Inventory.WatchOwnerResponse, error?: {code: string, message: string}}} */
      const {response, error} = JSON.parse(event.data);
      if (!response) return error ? end(new CallError(error.code, error.message)) : drop();
      if (response.kind === 'WATCH_KIND_CLOSING') return end(new CallError('unavailable', response.reason));
      if (response.kind === 'WATCH_KIND_HEARTBEAT') return;
      apply(held, response);
      for (const {change} of response.changes) time = change && change.time > time ? change.time : time;
      if (!response.more) onUpdate([...held.values()], time);
    };
  });
}

/**
 * It connects again after each break, until the view is left or the watch is refused for good.
 * @param {string} ownerId
 * @param {OwnerListener} listener
 * @param {AbortSignal} left
 */
export async function watchOwner(ownerId, listener, left) {
  let pause = FIRST_PAUSE_MILLISECONDS;
  do {
    const error = await watchOnce(ownerId, (inventories, time) => {
      pause = FIRST_PAUSE_MILLISECONDS;
      listeners.onConnection('Inventory', true);
      listener.onUpdate(inventories, time);
    }, left);
    if (left.aborted) return;
    if (error.code === 'unauthenticated') return listeners.onKeyRefused(error);
    if (error.code === 'unreachable') listeners.onConnection('Inventory', false);
    listener.onBroken(error);
    if (LASTING_CODES.includes(error.code)) return;
    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS);
  } while (await stayFor(pause, left));
}
