// Search: changes by any filter, and reverting all that match.
import {stayFor} from './address.js';
import {ChangesTable, filterOf} from './changes.js';
import {ITEM_FIELD, TIME_FIELDS, filterForm} from './forms.js';
import {html} from './replay.js';
import {openRevert} from './revert.js';
import {may} from './session.js';
import {actions, button, heading, note, panel} from './widgets.js';

// Search lags writes by up to about a second.
const FEED_LAG_MILLISECONDS = 2000;

/** @type {import('./forms.js').Field} */
export const REFUSED_FIELD = {name: 'refused', label: 'With refused requests', type: 'checkbox'};
/** @type {import('./forms.js').Field[]} */
const FILTERS = [
  {name: 'owner', label: 'Owner', first: true}, ITEM_FIELD, {name: 'instance', label: 'Unique item\'s id'},
  {name: 'reason', label: 'Exact reason'}, {name: 'words', label: 'Reason contains'},
  {name: 'source', label: 'Source', hint: 'exchange:smelt'}, {name: 'by', label: 'Key\'s name'},
  {name: 'caller', label: 'Caller', hint: 'server, player:ann'}, {name: 'inventory', label: 'Inventory'},
  {name: 'request', label: 'Request id'}, ...TIME_FIELDS,
];

/**
 * A table that shows a revert's own changes once the feed has them.
 * @param {import('./address.js').View} view
 * @param {string} ifEmpty
 */
export function revertibleChanges({query, left}, ifEmpty) {
  const onReverted = async () => {
    changes.reload();
    if (await stayFor(FEED_LAG_MILLISECONDS, left)) changes.reload();
  };
  /** @type {ChangesTable} */
  const changes = new ChangesTable(query, ifEmpty, onReverted);
  return {changes, onReverted};
}

/** @param {import('./address.js').View} view */
export function searchScreen(view) {
  const used = FILTERS.filter(({name}) => view.query[name]);
  const isFiltered = used.length > 0;
  // The form may have been edited since, so the dialog repeats what was searched for.
  const scope = used.map(({name, label}) => `${label}: ${view.query[name]}`).join(' · ');
  const {changes, onReverted} =
    revertibleChanges(view, isFiltered ? 'No change matches.' : 'Nothing has changed in this realm yet.');
  const revertAll = isFiltered ?
    button(may('revert') ? 'Revert all that match…' : 'Preview a revert of all…',
           () => openRevert(filterOf(view.query), scope, onReverted)) :
    note('Set a filter to revert many at once.');
  return [
    heading('Search'),
    html('div.card', {}, filterForm('Search', [...FILTERS, REFUSED_FIELD])),
    panel(isFiltered ? 'Changes that match' : 'Latest changes',
          actions(may('preview') && revertAll, button('Refresh', () => changes.reload())), changes.element),
  ];
}
