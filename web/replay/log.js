// The events so far, newest first.

const LOG_LINES = 80;
const TAP_PIXELS = 8;

function eventSentence(replay, event) {
  const {name} = event;
  const size = amount(event.size);
  const actor = replay.nameOf(event.actor) || 'the server';
  const target = event.victims > 1 ? `${event.victims} players` : replay.nameOf(event.target);
  const ownsBlow = name && (replay.isPlayer(event.actor) || !event.actor);
  const blow = ownsBlow ? `${actor}'s ${name}` : name || actor;
  return {
    ACTION_STARTED: `${actor} starts ${name || 'an action'}`,
    ACTION_ENDED: `${actor} breaks off ${name || 'an action'}`,
    TELEGRAPH: `${name} is telegraphed${target && event.target !== event.actor ? ` at ${target}` : ''}`,
    BLAST: `${name || 'a blast'} lands`,
    DAMAGE: `${blow} hits ${target} for ${size}`,
    DODGED: `${target} dodges ${blow}`,
    TARGET_CHANGED: `${actor} targets ${target || 'nobody'}`,
    PHASE_CHANGED: `phase: ${name || 'start'}`,
    ITEM_USED: `${actor} uses ${name}${target && ` on ${target}`}, +${size}`,
    ITEM_REFUSED: `${actor} cannot use ${name}`,
    DIED: `${actor} dies, slain by ${target || 'the server'}`,
    LOOT: `${event.actor ? actor : 'the party'} wins ${size} ${name}`,
    ENDED: 'the fight is over',
    JOINED: `${actor} joins`,
    LEFT: `${actor} leaves`,
    HEALED: `${actor} heals ${target} by ${size}`,
    REVIVED: `${target} is revived`,
    SUMMONED: `${actor} summons ${target}`,
    DESPAWNED: `${actor} vanishes`,
    AURA_APPLIED: `${target} has ${auraText([name, event.stacks])}`,
    AURA_REMOVED: `${target} loses ${name}`,
    AREA_STARTED: `${name} begins`,
    AREA_ENDED: `${name} is cancelled`,
    BLOCKED: `${target} is immune to ${blow}`,
    FORCED_MOVE: `${name || actor} moves ${target}`,
    PART_BROKEN: `${actor} breaks ${name}`,
    CUE: `cue: ${name}`,
    RESET: 'the fight resets',
  }[event.kind] || event.kind.toLowerCase();
}

/**
 * One blow that hits several players alike is one line.
 * @param {ReplayFrames} replay
 * @param {object[]} events
 * @returns {object[]}
 */
function joinedHits(replay, events) {
  const lines = [];
  for (const event of events) {
    const last = lines[lines.length - 1];
    const alike = replay.isCrowd && last && event.kind === 'DAMAGE' && replay.isPlayer(event.target) &&
        ['tick', 'kind', 'actor', 'name', 'size'].every(field => last[field] === event[field]);
    if (alike) last.victims += 1;
    else lines.push({...event, victims: 1});
  }
  return lines;
}

class Log {
  constructor(replay, seek) {
    const isPlayersHit = event => /^(DAMAGE|HEALED|BLOCKED|AURA_.*)$/.test(event.kind) && replay.isPlayer(event.actor);
    const isAddsAction = event => event.kind.startsWith('ACTION_') && event.actor !== 'boss';
    const all = joinedHits(replay, replay.events.filter(event => !isAddsAction(event)));
    Object.assign(this, {replay, seek, all, quiet: all.filter(event => !isPlayersHit(event))});
    // Lines are replaced while it plays, which would swallow a click. A swipe moves too far, or is cancelled.
    byId('log').onpointercancel = () => this.release(null);
    byId('log').onpointerup = pointer => this.release(pointer);
  }

  release(pointer) {
    const {pressed} = this;
    this.pressed = null;
    const tapped = pressed && pointer && Math.hypot(pointer.x - pressed.x, pointer.y - pressed.y) < TAP_PIXELS;
    if (tapped) this.seek(pressed.tick);
  }

  line(event) {
    const tone =
      markOf(this.replay, event) || (event.kind === 'DAMAGE' && this.replay.isPlayer(event.target) && 'hurt');
    const onpointerdown = ({x, y}) => Object.assign(this, {pressed: {x, y, tick: event.tick}});
    return html(`div.event.${tone || ''}`, {onpointerdown},
                html('time', {}, clockTime(event.tick)), html('span', {}, eventSentence(this.replay, event)));
  }

  draw(time) {
    const events = byId('show-hits').checked ? this.all : this.quiet;
    const count = countUpTo(time, events.length, index => events[index].tick);
    if (events === this.shown && count === this.count) return;
    Object.assign(this, {shown: events, count});
    fill(byId('log'), events.slice(Math.max(count - LOG_LINES, 0), count).reverse().map(event => this.line(event)));
  }
}
