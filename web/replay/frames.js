// Reads what replay_frames.cc wrote.

// Bots report a pose every few ticks. A longer gap is a rest, and is not smoothed over.
const LONGEST_STRIDE_TICKS = 6;

// How many of `count` entries, in order of tick, are at or before `tick`.
function countUpTo(tick, count, tickOf) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tickOf(middle) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Of the entry that holds at `tick`; negative if there is none yet.
const trackIndex = (track, tick) => 2 * countUpTo(tick, track.length / 2, entry => track[2 * entry]) - 2;
const valueAt = (track, tick) => (track ? track[trackIndex(track, tick) + 1] : undefined);
const entriesOf = track => (track || []).flatMap((tick, index) => (index % 2 ? [] : [[tick, track[index + 1]]]));

// At a whole tick it is the simulation's own pose. Between two, it glides to the next one.
function poseAt(track, time) {
  const [since, from, until, to] = track.slice(trackIndex(track, time), trackIndex(track, time) + 4);
  if (!to || Number.isInteger(time)) return from;
  const start = until - since > LONGEST_STRIDE_TICKS ? until - 1 : since;
  const share = clamp((time - start) / (until - start), 0, 1);
  const turn = (to[2] - from[2] + 540) % 360 - 180;
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + turn * share];
}

// A longer id, such as Steam's or a UUID, is shown as the player's number and the id's end.
const LONGEST_SHOWN_ID = 12;
// More players than this are a raid, in which each goes by its number.
const LARGEST_PARTY = PLAYER_COLOURS.length;

// Beyond the palette, each hue is a golden angle on from the last, and so far from all before it.
const playerColour = index => PLAYER_COLOURS[index] || `hsl(${Math.round(index * 137.5) % 360} 70% 70%)`;

class ReplayFrames {
  constructor(boss, data) {
    Object.assign(this, data);
    this.boss = boss;
    const joined = data.actors.filter(actor => actor.tree < 0).map(actor => actor.id);
    const players = [...new Set([...joined, ...data.curves.map(curve => curve.id)])].filter(id => id !== 'boss');
    this.isRaid = players.length > LARGEST_PARTY;
    this.isCrowd = players.length > LARGEST_PARTY / 2;
    this.numbers = new Map(players.map((id, index) => [id, index + 1]));
    this.colours = new Map(players.map((id, index) => [id, playerColour(index)]));
    this.colours.set('boss', BOSS_COLOUR);
    this.events = data.events.map(([tick, kind, actor, target, name, size, x, y, more, area, pose]) =>
      ({tick, kind, actor, target, name, size, x, y, until: more, stacks: more, area, pose}));
    this.nodeRuns = new Map(data.node_runs);
  }

  // For each node of an AI actor's tree, the ticks at which that actor started it.
  startsOf(actor) {
    const starts = this.boss.trees[actor.tree].nodes.map(() => []);
    for (const [tick, node] of entriesOf(this.nodeRuns.get(actor.id))) starts[node].push(tick);
    return starts;
  }

  nameOf(id) {
    if (!this.isPlayer(id)) return id.replace(/^boss\//, '');
    const letters = [...id];
    if (letters.length > LONGEST_SHOWN_ID) return `#${this.numbers.get(id)} …${letters.slice(-6).join('')}`;
    return this.isRaid ? `#${this.numbers.get(id)} ${id}` : id;
  }

  isPlayer(id) {
    return id !== 'boss' && this.colours.has(id);
  }

  /**
   * What a player goes by in the arena.
   * @param {{id: string, class: string}} player
   * @returns {string}
   */
  tagOf(player) {
    if (this.isRaid) return `#${this.numbers.get(player.id)}`;
    return player.class ? `${player.class} ${this.numbers.get(player.id)}` : this.nameOf(player.id);
  }

  /**
   * @param {{kind: string, actor: string}} event
   * @returns {boolean}
   */
  isPlayersHeal(event) {
    return event.kind === 'HEALED' && this.isPlayer(event.actor);
  }

  /**
   * Those that are there, each with its pose as `now`.
   * @param {number} time
   * @returns {object[]}
   */
  areasAt(time) {
    return this.areas.filter(area => area.pose[0] <= time && time < area.to + 1)
      .map(area => ({...area, now: valueAt(area.pose, time)}));
  }

  colourOf(id) {
    return this.colours.get(id) || ADD_COLOUR;
  }

  // Everyone who is there, as they are then.
  actorsAt(time) {
    return this.actors.filter(actor => valueAt(actor.tracks.present, time)).map(actor => {
      const now = Object.fromEntries(Object.entries(actor.tracks).map(([name, track]) => [name, valueAt(track, time)]));
      const [x, y, yaw] = poseAt(actor.tracks.pose, time);
      return {...actor, ...now, x, y, yaw, colour: this.colourOf(actor.id)};
    });
  }

  recentEvents(time, ticks) {
    const upTo = tick => countUpTo(tick, this.events.length, index => this.events[index].tick);
    return this.events.slice(upTo(time - ticks), upTo(time));
  }
}
