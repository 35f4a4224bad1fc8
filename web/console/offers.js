// The offers from a player and to it.
import {inventory} from './api.js';
import {REASON_FIELD, openDialog, writeForm} from './dialog.js';
import {amountLines, ownerLink} from './links.js';
import {PAGE_SIZE, PagedTable} from './pages.js';
import {html} from './replay.js';
import {may} from './session.js';
import {enumWords, timeText} from './text.js';
import {button, note, tag} from './widgets.js';

/**
 * @param {Inventory.Offer} offer
 * @param {() => void} onDone
 */
function openCancel({offerId, ownerId}, onDone) {
  openDialog(`Cancel the offer ${offerId}`, html('p.dim', {}, `Its goods go back to ${ownerId}.`), writeForm({
    verb: 'Cancel the offer',
    destroys: true,
    fields: [REASON_FIELD],
    send: async ({reason}, requestId) => {
      await inventory('CancelOffer', {requestId, reason, offerId, overrideFreeze: may('unfreeze')});
      onDone();
      return `Cancelled the offer ${offerId}.`;
    },
  }));
}

/**
 * @param {Inventory.Offer} offer
 * @param {() => void} onCancelled
 */
function offerRow(offer, onCancelled) {
  const isOpen = offer.state === 'OFFER_STATE_OPEN';
  return [
    [html('time', {}, timeText(offer.createdAt)), note(offer.offerId)],
    [ownerLink(offer.ownerId), ' → ', ownerLink(offer.acceptedBy || offer.toOwnerId) || 'anyone',
     offer.message && note(offer.message)],
    amountLines(offer.give), offer.want.length ? amountLines(offer.want) : 'a gift',
    [tag(enumWords(offer.state, 'OFFER_STATE_'), isOpen ? 'good' : ''),
     note(isOpen ? `until ${timeText(offer.expiresAt)}` : timeText(offer.endedAt)),
     offer.waiting.length > 0 && note('Waits to be claimed:', amountLines(offer.waiting))],
    isOpen && may('edit') &&
      button('Cancel…', () => openCancel(offer, onCancelled), {tone: 'small', key: `cancel ${offer.offerId}`}),
  ];
}

/**
 * @param {{ownerId: string} | {toOwnerId: string}} whose
 * @param {string} ifEmpty
 */
export function offersTable(whose, ifEmpty) {
  /** @type {PagedTable} */
  const offers = new PagedTable(['Made (UTC)', 'Between', 'Goods', 'Price', 'State', '#'], ifEmpty, async pageToken => {
    const reply = await inventory('ListOffers', {...whose, includeEnded: true, pageSize: PAGE_SIZE, pageToken});
    return {rows: reply.offers.map(offer => offerRow(offer, () => offers.reload())), next: reply.nextPageToken};
  });
  offers.element.classList.add('offers-table');
  return offers;
}
