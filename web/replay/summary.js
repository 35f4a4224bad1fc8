// The figures, as tiles, plots and tables. With two files, each cell has a line for each.

const fileDot = file => html('i.dot', {style: {background: FILE_COLOURS[file]}});

function tile(title, value, note) {
  return html('div.tile', {}, html('h2', {}, title), html('b', {}, value), html('small', {}, note));
}

function studyHeadline(study, boss, file) {
  const time = boss.time_to_kill;
  const never = sum(boss.trees.map(tree => tree.nodes.filter(node => node.runs === 0).length));
  const left = boss.boss_health_in_losses;
  return html('div.tiles', {},
              study.bosses.length > 1 && html('p.file', {}, fileDot(file), boss.file),
              tile('Win rate', percent(boss.win_rate),
                   `95% interval ${boss.win_rate_interval.map(percent).join(' to ')}`),
              tile('Median time to kill', time ? `${amount(time.p50)} s` : '–',
                   time ? `8 in 10 wins take ${amount(time.p10)} to ${amount(time.p90)} s` : 'no wins'),
              tile('Wipes / timeouts', `${amount(boss.wipes)} / ${amount(boss.timeouts)}`,
                   left === null ? 'no losses' : `the boss keeps ${percent(left)} health`),
              tile('Deaths a fight', amount(boss.deaths),
                   `${amount(boss.items_used)} potions used${boss.resets ? `, ${amount(boss.resets)} resets` : ''}`),
              tile('Nodes that never ran', String(never), `of ${sum(boss.trees.map(tree => tree.nodes.length))}`));
}

function changesCard(changes) {
  const rows = changes.map(({measure, label, before, after, change, interval, verdict}) => {
    const level = measure === 'win_rate' ? percent : amount;
    const step = value => signed(measure === 'win_rate' ? value * 100 : value);
    const bounded = interval && verdict !== 'same';
    return tableRow(`tr.${['changed', 'likely'].includes(verdict) ? verdict : 'quiet'}`, [
      label, level(before), level(after), step(change) + (measure === 'win_rate' ? ' points' : ''),
      bounded && interval.map(step).join(' to '), bounded && whisker(change, interval), verdict,
    ]);
  });
  return card('changes.wide', 'What the second file changes', 'from pairs of fights with one seed',
              table(['', [fileDot(0), 'first'], [fileDot(1), 'second'], 'change', '95% interval', '', ''], rows));
}

function timeCard(bosses) {
  const times = bosses.map(boss => boss.time_to_kill);
  if (!times.some(Boolean)) return null;
  const {from, step} = times.find(Boolean).histogram;
  const shares = times.map((time, file) => time && time.histogram.wins.map(wins => wins / bosses[file].wins));
  const binText = bin => `${from + bin * step} to ${from + (bin + 1) * step} s`;
  return card('time', 'Time to kill', 'share of wins', histogram(shares, {from, step, binText, xLabel: 'seconds'}));
}

function deathsCard(study) {
  const shares = study.bosses.map(boss => boss.fights_by_deaths.map(fights => fights / study.runs));
  return card('deaths', 'Deaths', 'share of fights',
              histogram(shares, {from: -0.5, step: 1, binText: bin => counted(bin, 'death'), xLabel: 'players dead'}));
}

// A row for each name in any of `lists`: the name, a bar of the first column, and the columns.
// A column is [heading, field, format].
function barTable(lists, nameField, columns, fullBar) {
  const maps = lists.map(list => new Map(list.map(row => [row[nameField], row])));
  const barField = columns[0][1];
  const most = fullBar || largest(lists.flat().map(row => row[barField])) || 1;
  const names = [...new Set(lists.flat().map(row => row[nameField]))];
  return table(['', '', ...columns.map(([heading]) => heading)], names.map(name => {
    const rows = maps.map(map => map.get(name) || {});
    const text = (value, format) => html('div', {}, typeof value === 'number' ? format(value) : '–');
    return [name, rows.map((row, file) => meter((row[barField] || 0) / most, FILE_COLOURS[file])),
            ...columns.map(([, field, format]) => rows.map(row => text(row[field], format)))];
  }));
}

function tableCards(bosses, note) {
  const attacks = ['damage', 'hits', 'dodged', 'kills'].map(field => [field, field, amount]);
  const loot = [['chance', 'chance', percent], ['mean', 'quantity', amount]];
  const of = field => bosses.map(boss => boss[field] || []);
  const some = field => of(field).flat().length > 0;
  const study = 'wins' in bosses[0];
  return [
    some('stuck') && card('stuck', 'Stuck', 'found no way to walk', table(
      ['', 'of fights', 'first after', 'at'],
      of('stuck').flat().map(row =>
        [row.actor, percent(row.stuck_in), `${amount(row.first_at)} s`, `${row.x}, ${row.y}`]))),
    some('mechanics') && card('mechanics', 'Mechanics', 'how often players fail them', barTable(
      of('mechanics').map(rows => rows.map(row => ({...row, mechanic: `${row.task}: ${row.mechanic}`}))), 'mechanic',
      [['failed', 'failure_rate', percent], ['times', 'times', amount]], 1)),
    some('damage_taken') && card('taken', 'Damage taken', note, barTable(of('damage_taken'), 'attack', attacks)),
    some('damage_dealt') && card('dealt', 'Damage dealt', note, barTable(of('damage_dealt'), 'attack', attacks)),
    some('healing') &&
      card('healing', 'Healing', note, barTable(of('healing'), 'attack', [['healing', 'healing', amount]])),
    some('damage_by_others') && card('others', 'Other damage to the boss and its adds', 'credited to no player',
                                     barTable(of('damage_by_others'), 'attack', attacks)),
    some('loot') && card('loot', 'Loot', 'for each winner',
                         barTable(of('loot'), 'item', loot, 1)),
    study && some('phases') &&
        card('phases', 'Phases', '', barTable(of('phases'), 'phase', [['of fights', 'entered_in', percent]], 1)),
  ];
}

function treeCard(tree, file, fileName) {
  const most = largest(tree.nodes.map(node => node.runs)) || 1;
  const rows = tree.nodes.map(node => tableRow(`tr.${node.runs ? '' : 'never'}`, [
    nodeLabel(node), meter(node.runs / most, FILE_COLOURS[file]), amount(node.runs),
    node.runs ? percent(node.ran_in) : 'never', String(node.line),
  ]));
  return card('coverage.wide', `Tree of ${tree.actor}`, fileName,
              table(['', '', 'runs a fight', 'ran in', 'line'], rows));
}

function healthCard(replay) {
  const seconds = Math.max(replay.end / TICKS_PER_SECOND, 1);
  const axes = {from: 0, to: seconds, top: 1, xStep: roundStep(seconds / 8), xLabel: 'seconds', yText: percent};
  const lines = (across, up) => replay.curves.map(({id, permille}) => {
    const points = entriesOf(permille).map(([tick, level]) => [across(tick / TICKS_PER_SECOND), up(level / 1000)]);
    return svg('polyline', {points: points.join(' '), stroke: replay.colourOf(id)}, svg('title', {}, id));
  });
  const legend = html('div.legend', {}, replay.curves.map(({id}) =>
    html('span', {title: id}, html('i.dot', {style: {background: replay.colourOf(id)}}), replay.nameOf(id))));
  return card('health', 'Health', 'over the whole fight', plot(axes, lines), legend);
}
