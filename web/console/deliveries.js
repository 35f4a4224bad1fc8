// Loot that has not reached its inventory.
import {stayFor} from './address.js';
import {combat} from './api.js';
import {REASON_FIELD, openDialog, writeForm} from './dialog.js';
import {filterForm} from './forms.js';
import {amountLines, fightLink, ownerLink} from './links.js';
import {PAGE_SIZE, PagedTable} from './pages.js';
import {html} from './replay.js';
import {may} from './session.js';
import {plural, timeText} from './text.js';
import {actions, button, errorWords, note, panel, tag} from './widgets.js';

// The attempt itself is made after the reply.
const ATTEMPT_MILLISECONDS = 1000;

/**
 * @param {Combat.Delivery} delivery
 * @param {() => void} onDone
 */
function openRetry({deliveryId, lastError, inventoryRequestId}, onDone) {
  const force = {name: 'force', type: 'checkbox',
                 label: `The inventory's history does not show the request ${inventoryRequestId}`};
  openDialog('Retry the delivery', html('p.dim', {}, 'Fix the cause first, or it will fail again.'), writeForm({
    verb: 'Retry',
    // Inventory has forgotten that request, so only a person can tell whether it landed.
    fields: lastError.startsWith('REQUEST_TOO_OLD') ? [REASON_FIELD, force] : [REASON_FIELD],
    send: async values => {
      await combat('RetryDelivery', {deliveryId, reason: values.reason, force: Boolean(values.force)});
      onDone();
      return 'It is being tried again. It leaves the list once it has landed.';
    },
  }));
}

/**
 * @param {Combat.Delivery} delivery
 * @param {string} player To whom it is owed.
 * @param {() => void} onDone
 */
function openRedirect({deliveryId}, player, onDone) {
  openDialog('Redirect the delivery', html('p.dim', {}, 'If it has in fact landed, nothing more is paid.'), writeForm({
    verb: 'Redirect',
    fields: [{name: 'inventoryId', label: 'To the inventory', required: true},
             {name: 'ownerId', label: 'That inventory\'s owner', value: player}, REASON_FIELD],
    send: async ({inventoryId, ownerId, reason}, requestId) => {
      await combat('RedirectDelivery', {requestId, reason, deliveryId, inventoryId, ownerId});
      onDone();
      return `It now goes to ${inventoryId}.`;
    },
  }));
}

/**
 * @param {Combat.Delivery} delivery
 * @param {() => void} onDone
 */
function deliveryRow(delivery, onDone) {
  const {deliveryId, loot, parked, encounterId} = delivery;
  return [
    [html('time', {title: deliveryId}, timeText(delivery.createTime)), note(encounterId && fightLink(encounterId))],
    loot && [ownerLink(loot.playerId) || 'The party', note(loot.inventoryId)],
    loot && (delivery.kind === 'DELIVERY_KIND_EXCHANGE' ? `A run of ${loot.exchangeId}` : amountLines(loot.items)),
    [parked ? tag('parked', 'bad') : tag('being retried', 'warn'), parked && delivery.inDoubt && tag('may have landed'),
     note(plural(delivery.attempts, 'attempt'))],
    errorWords(delivery.lastError),
    loot && actions(
      may('retry') &&
        button('Retry…', () => openRetry(delivery, onDone), {tone: 'small', key: `retry ${deliveryId}`}),
      may('redirect') && button('Redirect…', () => openRedirect(delivery, loot.playerId, onDone),
                                {tone: 'small', key: `redirect ${deliveryId}`})),
  ];
}

/** @param {import('./address.js').View} view */
export function deliveriesPanel({query, left}) {
  const onDone = async () => {
    deliveries.reload();
    if (await stayFor(ATTEMPT_MILLISECONDS, left)) deliveries.reload();
  };
  const ifEmpty = query.parked ? 'No loot is parked.' : 'All loot has been delivered.';
  /** @type {PagedTable} */
  const deliveries = new PagedTable(['Since (UTC)', 'For', 'Loot', 'State', 'Why', '#'], ifEmpty, async pageToken => {
    const reply = await combat('ListDeliveries', {onlyParked: Boolean(query.parked), pageSize: PAGE_SIZE, pageToken});
    return {rows: reply.deliveries.map(each => deliveryRow(each, onDone)), next: reply.nextPageToken};
  });
  const form = filterForm('Refresh', [{name: 'parked', label: 'Only parked', type: 'checkbox'}], {tab: 'loot'});
  return panel('Loot that has not landed', actions(form), deliveries.element);
}
