// Previewing a revert, and applying the very plan that was shown.
import {currentRealm} from './address.js';
import {inventory} from './api.js';
import {MESSAGE_FIELD, REASON_FIELD, closeDialog, openDialog, writeForm} from './dialog.js';
import {field} from './forms.js';
import {itemLink, ownerLink} from './links.js';
import {fill, html} from './replay.js';
import {may} from './session.js';
import {count, freshnessText, placeText, plural, timeText} from './text.js';
import {actions, awaited, button, empty, errorWords, note, table, tag, tiles} from './widgets.js';

const SHOWN_REQUESTS = 200;

/** @type {Record<string, [string, 'good' | 'warn' | 'bad' | '']>} */
const VERDICTS = {
  REVERT_VERDICT_WHOLE: ['in full', 'good'], REVERT_VERDICT_PARTLY: ['in part', 'warn'],
  REVERT_VERDICT_BLOCKED: ['blocked', 'bad'], REVERT_VERDICT_ALREADY_REVERTED: ['already reverted', ''],
};
/** @type {Record<string, string>} */
const DEPARTURES = {FLOW_KIND_SENT: 'sent', FLOW_KIND_REMOVED: 'spent', FLOW_KIND_EXPIRED: 'expired',
                    FLOW_KIND_MOVED_OUT: 'taken to another realm'};

/**
 * @param {string} lead
 * @param {Inventory.HeldItems | undefined} held
 * @param {string} preposition
 */
function heldLine(lead, held, preposition) {
  return held && held.items &&
    html('div', {}, `${lead} ${count(held.items.quantity)} `, itemLink(held.items.itemId), ` ${preposition} `,
         ownerLink(held.ownerId), ' ', html('small', {}, placeText(held.inventoryId)));
}

/** @param {Inventory.Whereabouts} went */
const departureLine = ({kind, quantity, ownerId, inventoryId, source, time}) =>
  note(`${count(quantity)} ${DEPARTURES[kind]}`,
       (ownerId || inventoryId) && [' to ', ownerLink(ownerId) || placeText(inventoryId)],
       source && ` in ${source}`, `, ${timeText(time)}`);

/** @param {Inventory.RevertedRequest} request */
function requestRow({time, reason, verdict, obstacle, taken, given, missing, restoredInventoryIds}) {
  return [[html('time', {}, timeText(time)), note(reason)], tag(...VERDICTS[verdict]), [
    obstacle && html('div', {}, errorWords(obstacle)),
    restoredInventoryIds.map(id => html('div', {}, `Bring back the inventory ${id}`)),
    taken.map(held => heldLine('Take', held, 'from')), given.map(held => heldLine('Give', held, 'to')),
    missing.map(({expected, went}) =>
      html('div.missing', {}, heldLine('Cannot take', expected, 'from'), went.map(departureLine))),
  ]];
}

/** @param {Inventory.RevertChangesResponse} plan */
function report(plan) {
  const isCut = plan.truncated || plan.requests.length > SHOWN_REQUESTS;
  return [
    tiles([['Undone in full', count(plan.wholeCount)], ['Undone in part', count(plan.partlyCount)],
           ['Blocked', count(plan.blockedCount)], ['Already reverted', count(plan.alreadyRevertedCount)]]),
    plan.totals.length > 0 && table(['Item', '#Taken back', '#Given back', '#Out of reach'], plan.totals.map(total =>
      [itemLink(total.itemId), count(total.taken), count(total.given), count(total.missing)])),
    html('div.requests', {tabindex: 0},
         table(['Request', 'Undone', 'How'], plan.requests.slice(0, SHOWN_REQUESTS).map(requestRow))),
    note(isCut && 'Not every request is listed, but the figures cover them all. ', freshnessText(plan)),
  ];
}

/**
 * @param {Sent<Inventory.ChangeFilter>} filter
 * @param {string} scope The filter in words.
 * @param {() => void} onReverted
 */
export function openRevert(filter, scope, onReverted) {
  const body = html('div.stacked');
  const option = field({name: 'withoutRefund', type: 'checkbox',
                        label: 'Also take back what is left of a purchase, and refund none of its cost'});
  const withoutRefund = /** @type {HTMLInputElement} */ (option.querySelector('input'));
  let pageToken = '';
  withoutRefund.onchange = () => preview();

  /**
   * @param {Inventory.RevertChangesResponse} plan
   * @param {string} label
   */
  const goOn = (plan, label) => plan.nextPageToken && button(label, () => {
    pageToken = plan.nextPageToken;
    preview();
  }, {tone: 'primary'});

  /** @param {Inventory.RevertChangesResponse} plan */
  const applyForm = plan => writeForm({
    verb: `Revert ${plural(plan.wholeCount + plan.partlyCount, 'request')}`,
    destroys: true,
    fields: [REASON_FIELD, MESSAGE_FIELD],
    send: async ({reason, publicReason}) => {
      const done = await inventory('RevertChanges', {planId: plan.planId, reason, publicReason});
      const close = button('Close', closeDialog);
      fill(body, html('p.done', {role: 'status'}, 'Reverted. This is what happened.'), report(done),
           actions(close, goOn(plan, 'Preview the older requests')));
      close.focus();
      onReverted();
    },
  });

  function preview() {
    const hadFocus = document.activeElement === withoutRefund;
    fill(body, option, awaited(async () => {
      const plan = await inventory('RevertChanges',
                                   {filter, dryRun: true, withoutRefund: withoutRefund.checked, pageToken});
      const applies = may('revert') && plan.wholeCount + plan.partlyCount > 0;
      return [
        plan.planId ? [html('h3', {}, 'Preview: nothing has changed yet'), report(plan)] :
          empty('No request here can be reverted.'),
        plan.nextPageToken && html('p.warning', {}, 'Older requests may match too. They come in the next preview.'),
        applies ? applyForm(plan) : actions(!may('revert') && note('Your key can preview a revert, but not apply it.'),
                                            button('Close', closeDialog), goOn(plan, 'Preview the older requests')),
      ];
    }));
    if (hadFocus) withoutRefund.focus();
  }

  preview();
  openDialog(`Revert in the realm ${currentRealm()}`, html('p', {}, scope), body).classList.add('broad');
}
