// The fight from above.

const FLASH_TICKS = 7;
const NUMBER_TICKS = 27;
const BLAST_TICKS = 16;
const LETTER_PIXELS = 7;
const SCRATCH = 0.06;
// Places for a label, as [widths across, lines along], nearest first.
const LABEL_FAN = Array.from({length: 11 * 12}, (_, index) => [index % 11 - 5, Math.floor(index / 11)])
  .sort((a, b) => Math.hypot(1.5 * a[0], a[1]) - Math.hypot(1.5 * b[0], b[1]));

function drawGrid(camera) {
  const size = roundStep(40 / camera.scale);
  const gap = size * camera.scale;
  const [x, y] = camera.place(0, 0);
  let path = '';
  for (let at = x % gap; at < camera.width; at += gap) path += `M${at} 0V${camera.height}`;
  for (let at = y % gap; at < camera.height; at += gap) path += `M0 ${at}H${camera.width}`;
  byId('grid-size').textContent = `grid ${amount(size / 100)} m · X up`;
  return svg('path.grid', {d: path});
}

function drawObstacle(camera, [x0, y0, x1, y1, kind]) {
  const [x, y] = camera.place(x1, y0);
  return svg(`rect.obstacle.${kind}`, {x, y, width: (y1 - y0) * camera.scale, height: (x1 - x0) * camera.scale, rx: 2},
             svg('title', {}, kind));
}

function drawDisc(camera, name, x, y, radius, attributes = {}) {
  const [cx, cy] = camera.place(x, y);
  return svg(name, {cx, cy, r: radius * camera.scale, ...attributes});
}

function drawLink(camera, name, from, to, attributes = {}) {
  const [[x1, y1], [x2, y2]] = [camera.place(from.x, from.y), camera.place(to.x, to.y)];
  return svg(name, {x1, y1, x2, y2, ...attributes});
}

function drawThreats(camera, ai, actors) {
  const target = actors.find(actor => actor.id === ai.target);
  return [
    target && drawLink(camera, 'line.aim', ai, target),
    ai.route.length > 0 &&
        svg('polyline.route', {points: [[ai.x, ai.y], ...ai.route].map(point => camera.place(...point)).join(' ')}),
    ai.reach > 0 && !ai.boxes.length && drawDisc(camera, 'circle.reach', ai.x, ai.y, ai.reach),
    ai.boxes.map(([x0, y0, x1, y1, radius]) =>
      drawLink(camera, 'line.hit-box', {x: x0, y: y0}, {x: x1, y: y1}, {'stroke-width': 2 * radius * camera.scale})),
  ];
}

const screenRadius = (camera, actor) => Math.max(actor.radius * camera.scale, 7);

function drawBody(camera, actor) {
  const r = screenRadius(camera, actor);
  const transform = `translate(${camera.place(actor.x, actor.y)})`;
  if (actor.health <= 0) {
    return svg('path.actor.dead', {transform, stroke: actor.colour, d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`});
  }
  const arrow = 'M0 -0.8L0.5 0.35L0 0.1L-0.5 0.35z';
  return svg(`g.actor.${actor.dodging ? 'dodging' : ''}.${actor.shielded ? 'shielded' : ''}`, {transform},
             actor.auras.length > 0 &&
                 svg(`circle.halo.${actor.auras.some(([, , hostile]) => hostile) ? 'hostile' : ''}`, {r: r + 3}),
             svg('circle.body', {r, fill: actor.colour}),
             svg('path.facing', {transform: `rotate(${actor.yaw}) scale(${r})`, d: arrow}));
}

// Players may stand on one spot. This gives each label of a frame the nearest place that is clear, in a fan that
// opens up or down.
function labelPlacer(lineHeight) {
  const placed = [];
  return ([wantedX, wantedY], direction, width) => {
    const clear = ([x, y]) => placed.every(other =>
      Math.abs(other.x - x) >= (other.width + width) / 2 || Math.abs(other.y - y) >= lineHeight - 0.5);
    const [x, y] = LABEL_FAN
      .map(([across, along]) => [wantedX + across * width, wantedY + along * direction * lineHeight])
      .find(clear) || [wantedX, wantedY];
    placed.push({x, y, width});
    return [x, y];
  };
}

// A melee leaves room behind the boss, and on the far side of each of the others.
function drawTag(camera, replay, actor, boss, place) {
  const behind = (actor.yaw + 180) * Math.PI / 180;
  const bearing = boss && actor !== boss ? Math.atan2(actor.y - boss.y, actor.x - boss.x) : behind;
  const r = screenRadius(camera, actor);
  const [left, top] = camera.place(actor.x, actor.y);
  const at = (wide, high) => [left + Math.sin(bearing) * (r + wide), top - Math.cos(bearing) * (r + high)];
  if (actor === boss) {
    const [x, y] = at(8 + 4 * actor.action.length, 12);
    const lift = actor.z - actor.tracks.z[1];
    return [svg('text.action', {x, y: y + 4}, actor.action),
            lift > 50 && svg('text.height', {x: left, y: top - r - 6}, `${amount(lift / 100)} m up`)];
  }
  const hasName = actor.tree < 0;
  const name = hasName ? replay.tagOf(actor) : replay.nameOf(actor.id).replace(/-\d+$/, '');
  const auras = replay.isRaid ? '' : actor.auras.map(auraText).join(' ');
  const width = Math.max((name.length + auras.length) * LETTER_PIXELS, 30);
  const [x, y] = place(at(width / 2 + 8, 18), Math.cos(bearing) > 0 ? -1 : 1, width);
  const bar = {x: x - 13, y: y + 5, height: 3};
  return [
    svg('line.leader', {x1: left, y1: top, x2: x, y2: y + 6, stroke: actor.colour}),
    svg('rect.health', {...bar, width: 26}),
    svg('rect', {...bar, width: 26 * actor.health / actor.max_health, fill: actor.colour}),
    svg(`text.${hasName ? 'name' : 'kind'}`, {x, y, fill: actor.colour}, name,
        auras && svg('tspan.auras', {}, ` ${auras}`), svg('title', {}, actor.id)),
  ];
}

function drawEffect(camera, replay, time, event, actors, place) {
  const age = time - event.tick;
  if (event.kind === 'BLAST') {
    return age < BLAST_TICKS &&
        drawOutline(camera, event.area, event.pose, 'blast', {opacity: 1 - age / BLAST_TICKS});
  }
  if (event.kind === 'FORCED_MOVE') {
    const moved = actors.find(actor => actor.id === event.target);
    return moved && time < event.until && drawLink(camera, 'line.forced', moved, event);
  }
  if (replay.isPlayersHeal(event)) {
    const healer = actors.find(actor => actor.id === event.actor);
    return healer && age < FLASH_TICKS &&
      drawLink(camera, 'line.healing', healer, event, {opacity: 1 - age / FLASH_TICKS});
  }
  if (event.kind === 'DAMAGE' && !replay.isPlayer(event.target)) {
    const striker = actors.find(actor => actor.id === event.actor);
    return striker && age < FLASH_TICKS &&
        drawLink(camera, 'line.strike', striker, event, {stroke: striker.colour, opacity: 1 - age / FLASH_TICKS});
  }
  const gain = signed(event.size);
  const text = {DAMAGE: signed(-event.size), DODGED: 'dodged', BLOCKED: 'immune', ITEM_USED: gain, HEALED: gain,
                REVIVED: 'revived', PART_BROKEN: `${event.name} breaks`,
                ACTION_ENDED: event.actor === 'boss' && 'broken off'}[event.kind];
  // In a crowd, scratches would hide the blows that matter.
  const victim = event.kind === 'DAMAGE' && actors.find(actor => actor.id === event.target);
  if (!text || (victim && replay.isCrowd && event.size < victim.max_health * SCRATCH)) return null;
  const [left, top] = camera.place(event.x, event.y);
  const [x, y] = place([left, top - age / 2], -1, 48);
  return svg(`text.number.${event.kind.toLowerCase()}`,
             {x: x + 42, y: y + 4, opacity: clamp(2 - 2 * age / NUMBER_TICKS, 0, 1)}, text);
}

function drawArena(replay, time, actors, chosen) {
  const arena = byId('arena');
  const camera = cameraAt(replay, time, byId('camera').value, arena.clientWidth || 1, arena.clientHeight || 1);
  const boss = actors.find(actor => actor.id === 'boss');
  const living = actors.filter(actor => actor.health > 0);
  const [placeTag, placeNumber] = [labelPlacer(20), labelPlacer(14)];
  const effects = replay.recentEvents(time, NUMBER_TICKS)
    .map(event => drawEffect(camera, replay, time, event, actors, placeNumber)).filter(Boolean);
  fill(arena,
       drawGrid(camera),
       replay.areasAt(time).map(area => drawArea(camera, replay, time, area)),
       replay.obstacles.map(box => drawObstacle(camera, box)),
       living.filter(actor => actor.tree >= 0).map(ai => drawThreats(camera, ai, actors)),
       effects.filter(effect => effect.tagName !== 'text'),
       actors.map(actor => drawBody(camera, actor)),
       actors.filter(actor => actor.id === chosen)
         .map(actor => drawDisc(camera, 'circle.chosen', actor.x, actor.y, 0, {r: screenRadius(camera, actor) + 7})),
       living.map(actor => drawTag(camera, replay, actor, boss, placeTag)),
       effects.filter(effect => effect.tagName === 'text'));
}

function drawBossBar(replay, time, actors) {
  const phase = valueAt(replay.phase, time);
  fill(byId('boss-bar'), actors.filter(actor => actor.id === 'boss').map(boss => [
    html('b', {}, replay.boss.name), phase && html('span.chip.phase', {}, phase), auraChips(boss),
    boss.parts.map(([name, left]) => html('span.chip.part', {}, left > 0 ? `${name} ${left}%` : `${name} broken`)),
    html('span.value', {}, `${amount(boss.health)} / ${amount(boss.max_health)}`),
    meter(boss.health / boss.max_health, boss.colour),
  ]));
}
