// Changes from the realm's feed, as the rows of a table.
import {inventory} from './api.js';
import {instanceLink, itemLink, link, ownerLink} from './links.js';
import {PAGE_SIZE, PagedTable} from './pages.js';
import {html} from './replay.js';
import {openRevert} from './revert.js';
import {may} from './session.js';
import {attributesText, count, freshnessText, offerOf, placeText, plural, timeOfField, timeText} from './text.js';
import {button, errorWords, note, tag} from './widgets.js';

/** @typedef {import('./replay.js').Child} Child */

/** @type {Record<string, [string, string]>} Each flow's sign, and the words after it. */
const FLOWS = {
  FLOW_KIND_ADDED: ['+', ''], FLOW_KIND_REMOVED: ['−', ''], FLOW_KIND_SENT: ['−', 'to'],
  FLOW_KIND_RECEIVED: ['+', 'from'], FLOW_KIND_EXPIRED: ['−', 'expired'],
  FLOW_KIND_MOVED_OUT: ['−', 'to another realm'], FLOW_KIND_MOVED_IN: ['+', 'from another realm'],
};
// A deleted bank would otherwise fill the screen.
const SHOWN_LINES = 6;

/**
 * @param {import('./address.js').Query} query
 * @returns {Sent<Inventory.ChangeFilter>}
 */
export const filterOf = query => ({
  ownerId: query.owner, itemId: query.item, instanceId: query.instance, caller: query.caller, keyName: query.by,
  reason: query.reason, reasonContains: query.words, source: query.source, inventoryId: query.inventory,
  requestId: query.request, fromTime: timeOfField(query.from), untilTime: timeOfField(query.until),
});

/**
 * The unique items of that kind that came or went.
 * @param {Inventory.Change} change
 * @param {string} itemId
 * @param {boolean} came
 */
function instancesOf({slots, mailbox}, itemId, came) {
  /** @param {'before' | 'after'} side */
  const held = side => [...slots.map(slot => slot[side]), ...mailbox.filter(entry => entry[side] !== '0')]
    .flatMap(each => (each && each.itemId === itemId && each.instanceId ? [each.instanceId] : []));
  const others = new Set(held(came ? 'before' : 'after'));
  return held(came ? 'after' : 'before').filter(id => !others.has(id)).slice(0, SHOWN_LINES);
}

/**
 * What it did besides bringing and taking items.
 * @param {Inventory.Change} change
 * @returns {Child[]}
 */
function otherEffects({slots, slotCountBefore, slotCountAfter, deleted, revived, settingsBefore, settingsAfter}) {
  if (deleted) return [tag('inventory deleted', 'bad')];
  if (revived) return ['Inventory came back'];
  if (slotCountBefore === 0) return [`Inventory created, with ${plural(slotCountAfter, 'slot')}`];
  /** @type {Child[]} */
  const effects = [slotCountBefore !== slotCountAfter && `Resized from ${slotCountBefore} to ${slotCountAfter} slots`];
  if (settingsBefore && settingsAfter) {
    const {frozen, ownerId} = settingsAfter;
    if (settingsBefore.frozen !== frozen) effects.push(frozen ? tag('frozen', 'cold') : tag('unfrozen', 'good'));
    else if (settingsBefore.ownerId === ownerId) effects.push('Account or access changed');
    else effects.push(`Owner changed from ${settingsBefore.ownerId || 'nobody'} to ${ownerId || 'nobody'}`);
  }
  for (const {before, after} of slots) {
    if (!before || !after || before.itemId !== after.itemId || before.instanceId !== after.instanceId) continue;
    const [was, is] = [before, after].map(each => attributesText(each.attributes) || 'plain');
    if (was !== is) effects.push([itemLink(after.itemId), ` ${was} → ${is}`]);
  }
  return effects.filter(Boolean);
}

/**
 * @param {Inventory.Change} change
 * @param {string} inventoryId
 */
function effectLines(change, inventoryId) {
  const flows = change.flows.map(({kind, itemId, quantity, otherInventoryId}) => {
    const [sign, words] = FLOWS[kind];
    return [html(`b.${sign === '+' ? 'gain' : 'loss'}`, {}, `${sign}${count(quantity)} `), itemLink(itemId), ' ',
            instancesOf(change, itemId, sign === '+').map(id => [instanceLink(id), ' ']),
            words && html('small', {}, `${words} ${placeText(otherInventoryId)}`)];
  });
  // An escrow comes and goes with its offer, which is no news.
  const others = offerOf(inventoryId) && flows.length ? [] : otherEffects(change);
  const lines = [...others, ...flows].map(line => html('div', {}, line));
  if (lines.length === 0) return change.mailbox.length ? 'Claimed from the mailbox' : 'Rearranged';
  return [lines.slice(0, SHOWN_LINES), lines.length > SHOWN_LINES &&
    html('details', {}, html('summary', {}, `${lines.length - SHOWN_LINES} more`), lines.slice(SHOWN_LINES))];
}

/**
 * @param {Inventory.RealmChange} entry
 * @param {() => void} onReverted
 * @returns {Child[]}
 */
function changeRow({position, ownerId, inventoryId, change, refusal, reverted}, onReverted) {
  const {time, reason, keyName, requestId} = /** @type {Inventory.Change | Inventory.Refusal} */ (change || refusal);
  const fight = /^(?:loot from|refund from|used in) encounter (.+)$/.exec(reason);
  const revert = () => openRevert({positions: [position]}, 'One request', onReverted);
  const isRevertible = change && change.revertsPosition === '0' && (change.flows.length > 0 || change.deleted);
  return [
    html('time', {title: `${time}\nRequest ${requestId || 'with no id'}\nPosition ${position}`}, timeText(time)),
    offerOf(inventoryId) ? ['Escrow', note(placeText(inventoryId))] : [ownerLink(ownerId), note(inventoryId)],
    change ? effectLines(change, inventoryId) : refusal && [tag('refused', 'warn'), ' ', errorWords(refusal.error)],
    [reason && html('span.quiet-link', {}, link(reason, 'search', {reason})),
     change && change.publicReason && note(`Told the player: ${change.publicReason}`),
     change && change.source && note(change.source, fight && [' · ', link('replay', 'fights', {fight: fight[1]})])],
    keyName ? html('span.quiet-link', {}, link(keyName, 'search', {by: keyName})) : change ? change.caller : 'server',
    reverted ? tag('reverted', 'warn') : isRevertible && may('preview') &&
      button(may('revert') ? 'Revert…' : 'Preview…', revert, {tone: 'small', key: `revert ${position}`}),
  ];
}

export class ChangesTable extends PagedTable {
  /**
   * @param {import('./address.js').Query} query
   * @param {string} ifEmpty
   * @param {() => void} onReverted
   */
  constructor(query, ifEmpty, onReverted) {
    const feed = {asOf: ''};
    super(['Time (UTC)', 'Owner', 'What happened', 'Reason', 'By', '#'], ifEmpty, async pageToken => {
      const reply = await inventory('SearchChanges', {
        filter: filterOf(query), includeRefused: Boolean(query.refused), pageSize: PAGE_SIZE, pageToken,
      });
      if (!pageToken) feed.asOf = reply.asOf;
      return {rows: reply.changes.map(entry => changeRow(entry, onReverted)), next: reply.nextPageToken,
              remark: freshnessText(reply)};
    });
    this.feed = feed;
    this.element.classList.add('changes-table');
  }

  /** @param {string} time By the database's clock. */
  covers(time) {
    return Date.parse(this.feed.asOf) > Date.parse(time);
  }
}
