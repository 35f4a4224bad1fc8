// What lies under the scrubber: everyone's health, and a mark for each notable event.

const TIMELINE_WIDTH = 1000;
// What often comes together is in different rows.
const MARK_TOPS = {phase: 0, death: 0, blast: 8, summon: 8, heal: 16};

function markOf(replay, event) {
  if (event.kind === 'DIED') return replay.isPlayer(event.actor) ? 'death' : '';
  if (replay.isPlayersHeal(event)) return '';
  return {PHASE_CHANGED: 'phase', RESET: 'phase', BLAST: 'blast', AREA_STARTED: 'blast',
          SUMMONED: 'summon', ITEM_USED: 'heal',
          HEALED: 'heal', REVIVED: 'heal'}[event.kind];
}

// Through points of the form [x, y], holding each level until the next.
function stairs(points, right) {
  return points.map(([x, y], index) => (index ? `H${x}V${y.toFixed(1)}` : `M${x} ${y}`)).join('') +
      (points.length ? `H${right}` : '');
}

function drawTimeline(replay, seek) {
  const across = tick => (tick - replay.from) / Math.max(replay.to - replay.from, 1) * TIMELINE_WIDTH;
  const lines = replay.actors.filter(actor => actor.tree <= 0 && actor.tracks.health).map(actor => {
    // A long fight has many changes to a spot. The last stands for them.
    const points = new Map(entriesOf(actor.tracks.health)
      .map(([tick, health]) => [Math.round(across(tick)), 78 - 50 * health / valueAt(actor.tracks.max_health, tick)]));
    const d = stairs([...points], TIMELINE_WIDTH);
    return [actor.tree === 0 && svg('path.area', {d: `${d}V80H0z`}),
            svg('path.line', {d, stroke: replay.colourOf(actor.id)})];
  });
  // One mark of a kind is enough for any one spot.
  const marks = new Map();
  for (const event of replay.events) {
    const kind = markOf(replay, event);
    const spot = `${kind} ${Math.round(across(event.tick) / 2)}`;
    if (!kind || marks.has(spot)) continue;
    marks.set(spot, svg(`rect.mark.${kind}`,
                        {x: across(event.tick) - 3, y: MARK_TOPS[kind], width: 6, height: 7,
                         onclick: () => seek(event.tick)},
                        svg('title', {}, `${clockTime(event.tick)} ${eventSentence(replay, event)}`)));
  }
  fill(byId('timeline'), lines, [...marks.values()]);
}
