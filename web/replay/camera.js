// From the world to the screen, as in Unreal's top view: X is up and Y is right.

const CAMERA_MARGIN = 220;
const MELEE_ROOM = 300;
const WIDEST_FRAMED_BLAST = 1500;
const CAMERA_SMOOTHING_TICKS = 45;
const BOSS_BAR_PIXELS = 44;

// Around discs of the form [x, y, radius].
function boundsOf(discs) {
  const edge = (axis, sign) =>
    discs.reduce((most, disc) => Math.max(most, sign * disc[axis] + disc[2]), discs.length ? -Infinity : 0) * sign;
  return [edge(0, -1), edge(0, 1), edge(1, -1), edge(1, 1)];
}

function discsAt(replay, time, bossOnly) {
  const shown = replay.actors.filter(({id, tracks}) =>
    valueAt(tracks.present, time) && (id === 'boss' || (!bossOnly && valueAt(tracks.health, time) > 0)));
  const bodies = shown.map(({id, tracks, radius}) => {
    const [x, y] = poseAt(tracks.pose, time);
    const reach = bossOnly ? 0 : Math.min(valueAt(tracks.reach, time) || 0, WIDEST_FRAMED_BLAST);
    return [x, y, id === 'boss' ? Math.max(radius + MELEE_ROOM, reach) : radius];
  });
  // Only telegraphed discs are framed. A zone may lie far off for minutes, and a lane may cross the arena.
  const areas = bossOnly ? [] : replay.areasAt(time).filter(area => area.kind === 'circle' && time < area.lands);
  return [...bodies, ...areas.map(({now: [x, y, , radius]}) => [x, y, Math.min(radius, WIDEST_FRAMED_BLAST)])];
}

function wholeArena(replay) {
  replay.bounds = replay.bounds || boundsOf([
    ...replay.actors.flatMap(actor => entriesOf(actor.tracks.pose).map(([, [x, y]]) => [x, y, actor.radius])),
    ...replay.obstacles.flatMap(([x0, y0, x1, y1]) => [[x0, y0, 0], [x1, y1, 0]]),
  ]);
  return replay.bounds;
}

// A mean over the moments around `time`. It depends on nothing else, so scrubbing back shows the same view.
function smoothedBounds(replay, time, bossOnly) {
  const step = CAMERA_SMOOTHING_TICKS / 5;
  const moments = Array.from({length: 11}, (_, index) => (Math.round(time / step) + index - 5) * step);
  const weights = moments.map(moment => Math.max(1 - Math.abs(moment - time) / CAMERA_SMOOTHING_TICKS, 0));
  const views = moments.map(moment => boundsOf(discsAt(replay, clamp(moment, replay.from, replay.to), bossOnly)));
  return [0, 1, 2, 3].map(side => sum(views.map((view, index) => view[side] * weights[index])) / sum(weights));
}

function cameraAt(replay, time, mode, width, height) {
  const [bottom, top, left, right] =
    mode === 'whole' ? wholeArena(replay) : smoothedBounds(replay, time, mode === 'boss');
  const scale = Math.min(width / (right - left + 2 * CAMERA_MARGIN),
                         Math.max(height - BOSS_BAR_PIXELS, 1) / (top - bottom + 2 * CAMERA_MARGIN));
  const originX = width / 2 - (left + right) / 2 * scale;
  const originY = (height + BOSS_BAR_PIXELS) / 2 + (bottom + top) / 2 * scale;
  return {width, height, scale, place: (x, y) => [originX + y * scale, originY - x * scale]};
}
