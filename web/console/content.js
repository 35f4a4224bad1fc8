// Content: items, exchanges, the economy file and bosses. It is the same in every realm.
import {addressOf} from './address.js';
import {combat, inventory} from './api.js';
import {itemsTable} from './catalogue.js';
import {exchangeReport, exchangesTable} from './exchanges.js';
import {filterForm} from './forms.js';
import {link} from './links.js';
import {PAGE_SIZE, PagedTable} from './pages.js';
import {html} from './replay.js';
import {timeText} from './text.js';
import {actions, awaited, empty, heading, note, panel, tabs, tag} from './widgets.js';

/** @typedef {import('./address.js').Query} Query */
/** @typedef {{version: string, text: string, remark?: string}} StoredFile */

/**
 * One version of a file, and the way to its others. Numbers are skipped after a restore, so one can also be typed.
 * @param {string} title
 * @param {Query} place The address of its newest version.
 * @param {string | undefined} wanted
 * @param {(version: string) => Promise<StoredFile>} read
 */
function versionedFile(title, place, wanted, read) {
  const file = awaited(async () => {
    const newest = await read('0');
    if (newest.version === '0') return empty('None has been stored yet.');
    const {version, text, remark} = wanted ? await read(wanted) : newest;
    const isNewest = version === newest.version;
    /**
     * @param {string} label
     * @param {number} step
     */
    const neighbour = (label, step) =>
      link(label, 'content', {...place, version: String(BigInt(version) + BigInt(step))});
    return [
      html('div.heading', {}, html('b', {}, `Version ${version}`),
           isNewest ? tag('newest', 'good') : tag(`the newest is ${newest.version}`, 'warn'), note(remark),
           actions(version !== '1' && neighbour('← Older', -1), !isNewest && neighbour('Newer →', 1))),
      html('pre.file', {tabindex: 0}, text.trimEnd().split('\n').map(line => html('span', {}, `${line}\n`))),
    ];
  });
  const form = filterForm('Show', [{name: 'version', label: 'Version', hint: 'Newest', pattern: '[1-9][0-9]*'}], place);
  return panel(title, actions(form), file);
}

function bossesTable() {
  return new PagedTable(['Boss', 'Id', 'Stored (UTC)', '', '#Version'], 'No boss is stored.', async pageToken => {
    const reply = await combat('ListBosses', {pageSize: PAGE_SIZE, pageToken});
    return {next: reply.nextPageToken, rows: reply.bosses.map(({bossId, name, version, createTime}) => [
      link(name || bossId, 'content', {tab: 'bosses', boss: bossId}), bossId, timeText(createTime),
      link('Fights', 'fights', {boss: bossId}), version,
    ])};
  });
}

/** @param {Query} query */
function tabBody({tab, find, exchange, boss: bossId, version}) {
  if (tab === 'exchanges') {
    return exchange ? awaited(() => exchangeReport(exchange)) : html('div.card', {}, exchangesTable().element);
  }
  if (tab === 'economy') {
    return versionedFile('The economy file', {tab}, version, number => inventory('GetEconomy', {version: number}));
  }
  if (tab === 'bosses' && bossId) {
    return versionedFile(`The boss ${bossId}`, {tab, boss: bossId}, version, async number => {
      const boss = /** @type {Combat.Boss} */ ((await combat('GetBoss', {bossId, version: number})).boss);
      return {...boss, remark: `${boss.name}, stored ${timeText(boss.createTime)} UTC`};
    });
  }
  if (tab === 'bosses') return html('div.card', {}, bossesTable().element);
  return html('div.card.stacked', {}, filterForm('Find', [{name: 'find', label: 'Name, id or tag'}]),
              itemsTable(find).element);
}

/** @param {import('./address.js').View} view */
export function contentScreen({query}) {
  const entries = [['Items', ''], ['Exchanges', 'exchanges'], ['Economy file', 'economy'], ['Bosses', 'bosses']];
  const kinds = tabs(entries.map(([label, tab]) => [label, addressOf('content', {tab}), tab === (query.tab || '')]));
  return [heading('Content', kinds, actions(note('The same in every realm'))), tabBody(query)];
}
