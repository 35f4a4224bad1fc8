// An inventory as a grid of slots.
import {ownerLink} from './links.js';
import {mailKey} from './owner-watch.js';
import {openGrant, openStack} from './player-actions.js';
import {html} from './replay.js';
import {itemName, may} from './session.js';
import {attributesText, count} from './text.js';
import {actions, button, note, tag} from './widgets.js';

// Empty slots past this many, and past the last stack, are only counted.
const SHOWN_SLOTS = 40;
// A longer quantity takes a smaller type.
const ROOMY_LETTERS = 9;

/**
 * Each item keeps one colour, so that it is found at a glance.
 * @param {string} itemId
 */
const hueOf = itemId => [...itemId].reduce((hue, letter) => (hue * 37 + letter.charCodeAt(0) * 11) % 360, 0);

/**
 * @param {Inventory.Inventory} held
 * @param {Inventory.Stack} stack Its slot is 0 in the mailbox.
 */
function stackCell(held, stack) {
  const {slot, itemId, attributes, instanceId, boundTo, expiresAt} = stack;
  const quantity = count(stack.quantity);
  const traits = [instanceId && 'unique', boundTo && 'bound', expiresAt && 'expires', attributesText(attributes)];
  return html('button.slot', {
    type: 'button', style: {'--hue': String(hueOf(itemId))}, onclick: () => openStack(held, stack),
    title: `${slot ? `Slot ${slot}` : 'Mailbox'}: ${quantity} ${itemName(itemId)}`,
    'data-key': `stack ${held.inventoryId} ${slot || mailKey(stack)}`,
  }, html('span', {}, itemName(itemId)), html('small', {}, traits.filter(Boolean).join(' · ')),
              html(`b.${quantity.length > ROOMY_LETTERS ? 'long' : ''}`, {}, quantity));
}

/**
 * @param {Inventory.Inventory} held
 * @param {string} ownerId Whose page it is on.
 */
export function inventoryCard(held, ownerId) {
  const {inventoryId, slotCount, stacks, mailbox} = held;
  const bySlot = new Map(stacks.map(stack => [stack.slot, stack]));
  const shown = Math.max(Math.min(slotCount, SHOWN_SLOTS), ...bySlot.keys());
  const cells = Array.from({length: shown}, (_, index) => {
    const stack = bySlot.get(index + 1);
    return stack ? stackCell(held, stack) : html('span.slot.vacant', {'aria-hidden': 'true'}, String(index + 1));
  });
  const mail = mailbox.map(entry => stackCell(held, {...entry, slot: 0}));
  const grant = may('edit') && !held.escrow &&
    button('Grant…', () => openGrant(held), {tone: 'small', key: `grant ${inventoryId}`});
  return html('section.card.inventory', {'aria-label': inventoryId},
              html('div.heading', {}, html('h2', {}, inventoryId), note(`${stacks.length} of ${slotCount} slots`),
                   held.equipment && tag('equipment'), held.frozen && tag('frozen', 'cold'),
                   held.ownerId !== ownerId && note('shared by ', ownerLink(held.ownerId) || 'nobody'), actions(grant)),
              html('div.slots', {}, cells),
              shown < slotCount && note(`The other ${slotCount - shown} slots are empty.`),
              mailbox.length > 0 && [html('h3', {}, 'Mailbox'), html('div.slots', {}, mail)]);
}
