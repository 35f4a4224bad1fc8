// The dialogs in which staff change what a player has.
import {inventory} from './api.js';
import {MESSAGE_FIELD, REASON_FIELD, closeDialog, openDialog, writeForm} from './dialog.js';
import {ITEM_FIELD} from './forms.js';
import {itemLink, link} from './links.js';
import {html} from './replay.js';
import {itemName, may} from './session.js';
import {attributesOf, attributesText, count, plural, timeText} from './text.js';
import {actions, button, facts} from './widgets.js';

// What the Item screen counts these writes under.
const SOURCE = 'support';
// Text, since a number field would round a large quantity.
const QUANTITY_FIELD = {name: 'quantity', label: 'Quantity', required: true, pattern: '[1-9][0-9]{0,18}'};
const ATTRIBUTES_FIELD = {name: 'attributes', label: 'Attributes', hint: 'Optional: attack=10, element=fire',
                          pattern: '[^=,]+=[^,]+(,[^=,]+=[^,]+)*'};

/** @param {Inventory.Inventory} held */
export function openGrant({inventoryId, ownerId}) {
  openDialog(`Grant to ${inventoryId}`,
             html('p.dim', {}, 'Pick-up conditions are skipped, and what does not fit goes to the mailbox.'),
             writeForm({
               verb: 'Grant',
               fields: [{...ITEM_FIELD, required: true}, {...QUANTITY_FIELD, value: '1'}, ATTRIBUTES_FIELD,
                        REASON_FIELD, MESSAGE_FIELD],
               send: async ({item, quantity, attributes, reason, publicReason}, requestId) => {
                 const {mailed} = await inventory('PickUpItem', {
                   requestId, reason, publicReason, source: SOURCE, inventoryId, expectedOwnerId: ownerId,
                   itemId: item, quantity, attributes: attributesOf(attributes), skipConditions: true,
                   overflow: 'OVERFLOW_MAILBOX', omitInventory: true,
                 });
                 return `Granted ${count(quantity)} ${itemName(item)} to ${inventoryId}.` +
                   (mailed === '0' ? '' : ` ${count(mailed)} went to the mailbox.`);
               },
             }));
}

/**
 * It names the item as well as the slot, since the player may have moved things since the grid was drawn.
 * @param {Inventory.Inventory} held
 * @param {Inventory.Stack} stack
 */
const removalForm = ({inventoryId, ownerId, frozen}, {slot, itemId, attributes, instanceId, quantity}) => writeForm({
  verb: frozen ? 'Remove despite the freeze' : 'Remove',
  destroys: true,
  fields: [{...QUANTITY_FIELD, label: 'Quantity to remove', value: quantity}, REASON_FIELD, MESSAGE_FIELD],
  send: async ({quantity: taken, reason, publicReason}, requestId) => {
    await inventory('Transact', {
      requestId, reason, publicReason, source: SOURCE, overrideFreeze: frozen, omitInventory: true,
      operations: [{kind: 'OPERATION_KIND_REMOVE', inventoryId, expectedOwnerId: ownerId, itemId, quantity: taken,
                    fromMailbox: slot === 0, ...(instanceId ? {instanceId} : {slot, attributes})}],
    });
    return `Removed ${count(taken)} ${itemName(itemId)} from ${inventoryId}.`;
  },
});

/**
 * @param {Inventory.Inventory} held
 * @param {Inventory.Stack} stack
 */
export function openStack(held, stack) {
  const {slot, itemId, instanceId, expiresAt} = stack;
  const dialog = openDialog(`${count(stack.quantity)} ${itemName(itemId)}`, facts([
    ['Item', itemLink(itemId)], ['Place', `${held.inventoryId}, ${slot ? `slot ${slot}` : 'mailbox'}`],
    ['Attributes', attributesText(stack.attributes)], ['Bound to', stack.boundTo],
    ['Expires (UTC)', timeText(expiresAt)], ['Trail', instanceId && link(instanceId, 'item', {instance: instanceId})],
  ]), may(held.frozen ? 'unfreeze' : 'edit') && !held.escrow ? removalForm(held, stack) :
    actions(button('Close', closeDialog)));
  const quantity = dialog.querySelector('input');
  if (quantity) quantity.select();
}

/**
 * @param {Inventory.OwnerInfo} owner
 * @param {() => void} onDone
 */
export function openFreeze({ownerId, accountId, isAccount, frozen}, onDone) {
  const account = accountId || (isAccount ? ownerId : '');
  const verb = frozen ? 'Unfreeze' : 'Freeze';
  const effect = frozen ? 'The player can spend and trade again.' :
    'The player can no longer spend, trade or give anything away. Grants still arrive.';
  openDialog(`${verb} ${ownerId}`, html('p.dim', {}, effect), writeForm({
    verb,
    destroys: !frozen,
    fields: [REASON_FIELD, MESSAGE_FIELD,
             ...(account ? [{name: 'whole', type: 'checkbox', label: `Every owner of the account ${account}`}] : [])],
    send: async ({reason, publicReason, whole}) => {
      const {ownerIds} = await inventory('FreezeOwner',
                                         {...(whole ? {accountId: account} : {ownerId}), unfreeze: frozen, reason,
                                          publicReason});
      onDone();
      return `${frozen ? 'Unfroze' : 'Froze'} ${whole ? plural(ownerIds.length, 'owner') : ownerId}.`;
    },
  }));
}
