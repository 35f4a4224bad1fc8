// Player: finding an owner, and all that it has and has done.
import {addressOf, currentRealm, stayFor} from './address.js';
import {inventory} from './api.js';
import {ChangesTable} from './changes.js';
import {ITEM_FIELD, TIME_FIELDS, filterForm} from './forms.js';
import {inventoryCard} from './grids.js';
import {link, ownerLink} from './links.js';
import {offersTable} from './offers.js';
import {watchOwner} from './owner-watch.js';
import {PAGE_SIZE, PagedTable} from './pages.js';
import {openFreeze} from './player-actions.js';
import {fill, html} from './replay.js';
import {REFUSED_FIELD} from './search.js';
import {may} from './session.js';
import {actions, button, empty, heading, note, panel, problem, redraw, tabs, tag} from './widgets.js';

/** @typedef {import('./address.js').View} View */

const CATCH_UP_MILLISECONDS = 700;
const CATCH_UP_TRIES = 10;

/** @param {Inventory.OwnerInfo} owner */
const ownerTags = ({frozen, isAccount, movedToRealm, ownerId}) => [
  frozen && tag('frozen', 'cold'), isAccount && link('Owners of this account', 'player', {account: ownerId}),
  movedToRealm && link(`Moved to ${movedToRealm}`, 'player', {realm: movedToRealm, owner: ownerId}),
];

/** @param {View} view */
function finder({query: {find, account}}) {
  const nobody = find || account ? 'No owner matches. Ids are matched from their start, and case counts.' :
    `The realm ${currentRealm()} has no owners. Choose another realm above.`;
  const owners = new PagedTable(['Owner', 'Account', ''], nobody, async pageToken => {
    const reply = await inventory('ListOwners', {prefix: find, accountId: account, pageSize: PAGE_SIZE, pageToken});
    return {next: reply.nextPageToken, rows: reply.owners.map(owner => [
      ownerLink(owner.ownerId), owner.accountId && link(owner.accountId, 'player', {account: owner.accountId}),
      html('div.buttons', {}, ownerTags(owner)),
    ])};
  });
  const fields = [{name: 'find', label: 'Owner\'s id, or its start', first: true}, {name: 'account', label: 'Account'}];
  return [heading('Find a player'), html('div.card.stacked', {}, filterForm('Find', fields), owners.element)];
}

/**
 * The tab below the inventories.
 * @param {string} owner
 * @param {import('./address.js').Query} query
 * @returns {{body: import('./replay.js').Child, tables: PagedTable[]}}
 */
function records(owner, query) {
  if (query.tab === 'offers') {
    const [made, received] = [offersTable({ownerId: owner}, 'No offers made.'),
                              offersTable({toOwnerId: owner}, 'No offers received or bought.')];
    return {body: [html('h3', {}, 'Made'), made.element, html('h3', {}, 'Received or bought'), received.element],
            tables: [made, received]};
  }
  /** @type {ChangesTable} */
  const history = new ChangesTable(query, 'No changes to show.', () => history.reload());
  const fields = [ITEM_FIELD, {name: 'words', label: 'Reason contains'}, ...TIME_FIELDS, REFUSED_FIELD];
  return {body: [filterForm('Filter', fields, {owner}), history.element], tables: [history]};
}

/**
 * Search lags the live grids, so the tables are loaded again until they have the newest change. One that the user has
 * paged through is left alone.
 * @param {PagedTable[]} tables
 * @param {AbortSignal} left
 * @returns {(time: string) => void} To call at each change.
 */
function follower(tables, left) {
  let newest = '';
  let tries = 0;
  let isRunning = false;
  return async time => {
    [newest, tries] = [time, CATCH_UP_TRIES];
    if (isRunning) return;
    isRunning = true;
    while (tries > 0 && await stayFor(CATCH_UP_MILLISECONDS, left)) {
      const following = tables.filter(each => !each.isExtended);
      tries -= 1;
      await Promise.all(following.map(each => each.reload()));
      const isBehind = following.some(each => each instanceof ChangesTable && !each.covers(newest));
      if (!isBehind && tries < CATCH_UP_TRIES) break;
    }
    isRunning = false;
  };
}

/**
 * @param {string} owner
 * @param {View} view
 */
function ownerPage(owner, {query, left}) {
  const [standing, live, broken] = [html('div.standing'), html('span'), html('div')];
  const grids = html('div.inventories', {'aria-busy': 'true'});
  const {body, tables} = records(owner, query);
  const onChange = follower(tables, left);

  const drawStanding = async () => {
    try {
      const [info] = (await inventory('ListOwners', {prefix: owner, pageSize: 1})).owners;
      if (!info || info.ownerId !== owner) return redraw(standing, tag('not in this realm', 'warn'));
      return redraw(standing, ownerTags(info),
                    info.accountId && note('Account ', link(info.accountId, 'player', {account: info.accountId})),
                    actions(link('Fights', 'fights', {player: owner}), may(info.frozen ? 'unfreeze' : 'freeze') &&
                      button(info.frozen ? 'Unfreeze…' : 'Freeze…', () => openFreeze(info, drawStanding),
                             {key: 'freeze'})));
    } catch (error) {
      return redraw(standing, problem(error, '', drawStanding));
    }
  };
  drawStanding();

  /** @type {boolean | null} Null until the first snapshot. */
  let wasFrozen = null;
  watchOwner(owner, {
    onUpdate: (inventories, time) => {
      const isFrozen = inventories.some(held => held.ownerId === owner && held.frozen);
      if (broken.hasChildNodes() || (wasFrozen !== null && isFrozen !== wasFrozen)) drawStanding();
      if (broken.hasChildNodes() || wasFrozen !== null) onChange(time);
      wasFrozen = isFrozen;
      fill(live, tag('live', 'good'));
      fill(broken);
      grids.removeAttribute('aria-busy');
      grids.classList.remove('stale');
      inventories.sort((a, b) => a.inventoryId.localeCompare(b.inventoryId));
      redraw(grids, inventories.length ? inventories.map(held => inventoryCard(held, owner)) :
        html('div.card', {}, empty('No inventories here. Check the id and the realm.')));
    },
    onBroken: error => {
      fill(live, tag('not live', 'bad'));
      fill(broken, problem(error, 'These inventories are not being updated.'));
      grids.removeAttribute('aria-busy');
      grids.classList.add('stale');
    },
  }, left);

  const isOffers = query.tab === 'offers';
  return [heading(owner, live, standing), broken, grids,
          panel(tabs([['History', addressOf('player', {owner}), !isOffers],
                      ['Offers', addressOf('player', {owner, tab: 'offers'}), isOffers]]),
                actions(button('Refresh', () => tables.forEach(each => each.reload()))), body)];
}

/** @param {View} view */
export const playerScreen = view => (view.query.owner ? ownerPage(view.query.owner, view) : finder(view));
