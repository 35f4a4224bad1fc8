// One fight in the replay viewer: live if it still runs, and otherwise from its start.
import {addressOf, stayFor} from './address.js';
import {combat} from './api.js';
import {amountLines, link, ownerLink} from './links.js';
import {ReplayFrames, TICKS_PER_SECOND, Viewer, byId, clockTime, fill, html} from './replay.js';
import {enumWords} from './text.js';
import {actions, awaited, button, errorWords, heading, note, panel, problem, redraw, table, tag} from './widgets.js';

/** @typedef {import('./address.js').View} View */

// A live view asks for the fight's last seconds over and over, and plays a little behind them so that it never stalls.
const LIVE_TICKS = 15 * TICKS_PER_SECOND;
const LIVE_DELAY_TICKS = 2.5 * TICKS_PER_SECOND;
const LIVE_MILLISECONDS = 1000;
// Combat runs the whole fight for each call, so a long one is asked for less often.
const REST_FOR_EACH_CALL = 2;
const LEAD_IN_TICKS = 10 * TICKS_PER_SECOND;

/** @type {Viewer | null} */
let theViewer = null;

/** @param {Combat.EncounterStatus} status */
const isUnderWay = status => status === 'ENCOUNTER_STATUS_RUNNING' || status === 'ENCOUNTER_STATUS_PAUSED';

/** @param {Combat.EncounterStatus} status */
export function statusTag(status) {
  const words = enumWords(status, 'ENCOUNTER_STATUS_');
  /** @type {Record<string, 'good' | 'bad' | 'warn' | 'cold'>} */
  const tones = {running: 'warn', paused: 'cold', victory: 'good', wipe: 'bad', damaged: 'bad'};
  return tag(words, tones[words]);
}

class FightPlayer {
  /**
   * @param {string} fight
   * @param {AbortSignal} left
   */
  constructor(fight, left) {
    this.fight = fight;
    this.left = left;
    this.status = html('span');
    this.remarks = html('div.stacked');
    this.stage = html('div', {hidden: ''});
    // The page has one viewer, whose elements wait out of sight between fights.
    this.viewer = theViewer = theViewer || new Viewer(byId('viewer'));
    left.addEventListener('abort', () => {
      if (this.viewer.playing) this.viewer.seek(this.viewer.time);
      byId('viewer-store').append(byId('viewer'));
    });
  }

  /**
   * @param {{fromTick?: string, lastTicks?: string}} stretch
   * @returns {Promise<ReplayFrames | null>} Null if the view has been left.
   */
  async fetch(stretch) {
    const reply = await combat('GetReplay', {encounterId: this.fight, ...stretch});
    if (this.left.aborted) return null;
    const {boss, replay} = JSON.parse(reply.framesJson);
    const frames = new ReplayFrames(boss, replay);
    frames.isLive = Boolean(stretch.lastTicks) && isUnderWay(reply.status);
    fill(this.status, statusTag(reply.status));
    this.explain(frames, reply);
    if (this.stage.hidden) fill(this.stage, byId('viewer')).hidden = false;
    return frames;
  }

  /**
   * @param {ReplayFrames} frames
   * @param {Combat.GetReplayResponse} reply
   */
  explain({from, to, end, isLive}, {status, divergence}) {
    const {fight} = this;
    const words = isLive ? 'Live, a few seconds behind. Watching does not keep the fight running.' :
      (from > 0 || to < end || isUnderWay(status)) &&
        `This shows ${clockTime(from)} to ${clockTime(to)} of ${clockTime(end)}.`;
    redraw(this.remarks, divergence && html('p.warning', {}, errorWords(divergence)),
           words && html('div.buttons', {}, note(words),
                         from > 0 && link('Replay from the start', 'fights', {fight, tick: '0'}),
                         to < end && !divergence && link('What follows', 'fights', {fight, tick: String(to)}),
                         !isLive && isUnderWay(status) && link('Watch live', 'fights', {fight})));
  }

  /** @param {number} tick */
  async replay(tick) {
    const frames = await this.fetch({fromTick: String(Math.max(tick - LEAD_IN_TICKS, 0))});
    // A crowded fight may fill its stretch before that tick.
    const fallsShort = frames && frames.to <= tick && frames.to < frames.end;
    const shown = fallsShort ? await this.fetch({fromTick: String(tick)}) : frames;
    if (!shown) return;
    this.viewer.load(shown);
    this.viewer.seek(tick);
  }

  async watch() {
    const frames = await this.fetch({lastTicks: String(LIVE_TICKS)});
    if (!frames) return;
    this.viewer.load(frames);
    this.viewer.playOn(frames, frames.to - LIVE_DELAY_TICKS);
    this.follow();
  }

  // Nothing is fetched while the user has paused, or cannot see the page.
  async follow() {
    const {viewer} = this;
    const isFollowing = () => !document.hidden && (viewer.playing || viewer.time === viewer.replay.to);
    let took = 0;
    while (viewer.replay.isLive && await stayFor(Math.max(LIVE_MILLISECONDS, REST_FOR_EACH_CALL * took), this.left)) {
      if (!isFollowing()) continue;
      const began = performance.now();
      try {
        const frames = await this.fetch({lastTicks: String(LIVE_TICKS)});
        if (frames && isFollowing()) {
          viewer.playOn(frames, Math.max(viewer.time, frames.to - 2 * LIVE_DELAY_TICKS));
        }
      } catch (error) {
        fill(this.remarks, problem(error, 'The fight is not being updated.'));
      }
      took = performance.now() - began;
    }
  }

  // Puts the moment that is shown into the address.
  markMoment() {
    if (this.stage.hidden) return;
    this.viewer.seek(this.viewer.time);
    history.replaceState(null, '', addressOf('fights', {fight: this.fight, tick: String(this.viewer.time)}));
    fill(this.remarks.querySelector('.moment') || this.remarks.appendChild(html('small.note.moment', {role: 'status'})),
         `The page's address now opens this fight at ${clockTime(this.viewer.time)}.`);
  }
}

/** @param {Combat.Loot[]} loot */
const lootPanel = loot => panel('Loot', null, table(['Winner', 'Inventory', 'Items'], loot.map(each => [
  ownerLink(each.playerId) || 'The party', each.inventoryId,
  [amountLines(each.items), each.exchangeId && html('div', {}, `A run of ${each.exchangeId}`)],
])));

/**
 * @param {string} fight
 * @param {View} view
 */
export function fightPage(fight, {query, left}) {
  const player = new FightPlayer(fight, left);
  const about = html('div.standing');
  const rest = awaited(async () => {
    const reply = await combat('GetEncounter', {encounterId: fight, observer: true});
    const {status, bossId, bossVersion, loot} = /** @type {Combat.Encounter} */ (reply.encounter);
    if (isUnderWay(status) && !query.tick) await player.watch();
    else await player.replay(Math.max(parseInt(query.tick || '0', 10) || 0, 0));
    fill(about,
         link(`${bossId}, version ${bossVersion}`, 'content', {tab: 'bosses', boss: bossId, version: bossVersion}),
         actions(button('Link to this moment', () => player.markMoment())));
    return loot.length > 0 && lootPanel(loot);
  });
  return [heading(fight, player.status, about), player.remarks, player.stage, rest];
}
