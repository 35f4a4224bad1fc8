// An item's supply: how much there is, day by day, and what makes and destroys it.
import {link} from './links.js';
import {html, meter, roundStep, svg} from './replay.js';
import {count, freshnessText, signedCount} from './text.js';
import {empty, note, panel, table, tiles} from './widgets.js';

const DAY_MILLISECONDS = 86400000;
const CHART = {width: 640, height: 200, left: 48, right: 632, top: 10, bottom: 176};
const DATE_LABELS = 6;
// GetSupply's names for changes that have no source of their own.
const UNSEARCHABLE_SOURCES = ['server', 'player', 'erased', 'other'];
const SHORT_NUMBERS = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});

/** @typedef {{day: string, held: bigint, made: bigint, destroyed: bigint}} Day */

/**
 * With the quiet days filled in, oldest first.
 * @param {Inventory.GetSupplyResponse} supply
 * @param {number} days
 * @returns {Day[]}
 */
function everyDay(supply, days) {
  const busy = new Map(supply.days.map(each => [each.day, each]));
  const today = Math.max(Date.parse(supply.asOf) || Date.now(), ...supply.days.map(each => Date.parse(each.day)));
  let held = BigInt(supply.held);
  return Array.from({length: days}, (_, ago) => {
    const day = new Date(today - ago * DAY_MILLISECONDS).toISOString().slice(0, 10);
    const figures = busy.get(day) || {held, made: 0, destroyed: 0};
    const entry = {day, held: BigInt(figures.held), made: BigInt(figures.made), destroyed: BigInt(figures.destroyed)};
    held = entry.held - entry.made + entry.destroyed;
    return entry;
  }).reverse();
}

/**
 * A bar for each day and each of `series`. Only their heights are rounded: the tips have the exact figures.
 * @param {string} label
 * @param {Day[]} days
 * @param {('held' | 'made' | 'destroyed')[]} series
 */
function chart(label, days, series) {
  const most = Math.max(1, ...days.flatMap(day => series.map(name => Number(day[name]))));
  const step = Math.max(roundStep(most / 4), 1);
  const lines = Math.ceil(most / step);
  const width = (CHART.right - CHART.left) / days.length;
  /** @param {number} value */
  const up = value => CHART.bottom - Math.max(value, 0) / (lines * step) * (CHART.bottom - CHART.top);
  const rules = Array.from({length: lines + 1}, (_, line) => [
    svg('path.rule', {d: `M${CHART.left} ${up(line * step)}H${CHART.right}`}),
    svg('text.y', {x: CHART.left - 6, y: up(line * step) + 4}, SHORT_NUMBERS.format(line * step)),
  ]);
  const bars = days.map((day, index) => [
    series.map((name, place) => svg(`rect.${name}`, {
      x: CHART.left + (index + 0.1 + 0.8 * place / series.length) * width, width: 0.8 * width / series.length,
      y: up(Number(day[name])), height: CHART.bottom - up(Number(day[name])),
    }, svg('title', {}, `${day.day}: ${count(day[name])} ${name}`))),
    (days.length - 1 - index) % Math.ceil(days.length / DATE_LABELS) === 0 &&
      svg('text', {x: Math.min(CHART.left + (index + 0.5) * width, CHART.right - 10), y: CHART.height - 6},
          day.day.slice(5)),
  ]);
  return svg('svg.plot', {viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: 'img', 'aria-label': label},
             rules, bars);
}

/**
 * @param {string} item
 * @param {Inventory.GetSupplyResponse} supply
 * @param {'made' | 'destroyed'} side
 * @param {string} firstDay
 */
function sourcesTable(item, supply, side, firstDay) {
  /** @type {Map<string, bigint>} */
  const totals = new Map();
  for (const each of supply.days.flatMap(day => day.sources)) {
    if (each[side] !== '0') totals.set(each.source, (totals.get(each.source) || BigInt(0)) + BigInt(each[side]));
  }
  const sorted = [...totals].sort(([, a], [, b]) => Number(b - a));
  if (sorted.length === 0) return empty(`None was ${side} in this time.`);
  return table(['Source', '', side === 'made' ? '#Made' : '#Destroyed'], sorted.map(([source, total]) => [
    UNSEARCHABLE_SOURCES.includes(source) ? source : link(source, 'search', {
      item, from: `${firstDay}T00:00`, ...(source.startsWith('key:') ? {by: source.slice('key:'.length)} : {source}),
    }),
    meter(Number(total) / Number(sorted[0][1]), side === 'made' ? 'var(--heal)' : 'var(--hurt)'), count(total),
  ]));
}

/**
 * @param {string} item
 * @param {Inventory.GetSupplyResponse} supply
 * @param {number} length In days.
 */
export function supplyReport(item, supply, length) {
  const days = everyDay(supply, length);
  const made = days.reduce((total, day) => total + day.made, BigInt(0));
  const destroyed = days.reduce((total, day) => total + day.destroyed, BigInt(0));
  const period = `in ${length} days`;
  const legend = [html('small.gain', {}, '■ made'), html('small.loss', {}, '■ destroyed')];
  return [
    tiles([['Held now', count(supply.held), 'in slots, mailboxes and offers'], ['Made', count(made), period],
           ['Destroyed', count(destroyed), period], ['Net change', signedCount(made - destroyed), period]]),
    html('div.pair', {},
         panel('Held at the end of each day', null, chart('Held each day', days, ['held'])),
         panel('Each day', legend, chart('Made and destroyed each day', days, ['made', 'destroyed'])),
         panel('Sources', null, sourcesTable(item, supply, 'made', days[0].day)),
         panel('Sinks', null, sourcesTable(item, supply, 'destroyed', days[0].day))),
    note(freshnessText(supply),
         supply.openingBalance !== '0' && ` The realm held ${count(supply.openingBalance)} then.`),
  ];
}
