// Plays a replay, and joins the controls to it.

const ENDINGS = {VICTORY: 'Victory', WIPE: 'Wipe', ABANDONED: 'Abandoned', ENDED: 'Ended by the server'};

class Viewer {
  // The replay's keys work within `keyboard`.
  constructor(keyboard) {
    this.seek = this.seek.bind(this);
    byId('play').addEventListener('click', () => this.toggle());
    byId('back').addEventListener('click', () => this.seek(this.time - 1));
    byId('forward').addEventListener('click', () => this.seek(this.time + 1));
    byId('scrubber').addEventListener('input', event => this.seek(Number(event.target.value)));
    for (const id of ['camera', 'thinker', 'show-hits']) byId(id).addEventListener('change', () => this.draw());
    window.addEventListener('resize', () => this.replay && this.draw());
    keyboard.addEventListener('keydown', event => this.press(event));
    // Firefox clicks a button when the space bar comes up.
    keyboard.addEventListener('keyup', event => event.key === ' ' && event.preventDefault());
  }

  load(replay) {
    this.prepare(replay);
    this.seek(replay.from);
  }

  // Plays on from `time` in a later stretch of the same fight, and keeps the actors that the user has chosen.
  playOn(replay, time) {
    const [thinker, {chosen}] = [byId('thinker').value, this.party];
    cancelAnimationFrame(this.frame);
    this.prepare(replay);
    byId('thinker').value = thinker;
    this.party.chosen = chosen;
    Object.assign(this, {time: clamp(time, replay.from, replay.to), playing: true});
    this.advance(performance.now(), performance.now());
  }

  prepare(replay) {
    Object.assign(this, {replay, mind: new Mind(replay, this.seek), log: new Log(replay, this.seek)});
    this.party = new Party(replay, () => this.draw());
    Object.assign(byId('scrubber'), {min: replay.from, max: replay.to});
    drawTimeline(replay, this.seek);
  }

  // These keys are the replay's whatever has the focus. Enter works the controls, and up and down work the lists.
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (step) this.seek(this.time + step * (event.shiftKey ? TICKS_PER_SECOND : 1));
    else if (event.key === ' ') this.toggle();
    else if (event.key === 'Enter' && event.target.type === 'checkbox') event.target.click();
    else return;
    event.preventDefault();
  }

  // Pauses, on a whole tick.
  seek(tick) {
    cancelAnimationFrame(this.frame);
    this.playing = false;
    this.time = clamp(Math.floor(tick), this.replay.from, this.replay.to);
    this.draw();
  }

  toggle() {
    if (this.playing) return this.seek(this.time);
    if (this.time === this.replay.to) this.time = this.replay.from;
    this.playing = true;
    return this.advance(performance.now(), performance.now());
  }

  advance(before, now) {
    // A tab that was hidden goes on from where it was.
    const seconds = clamp((now - before) / 1000, 0, 0.25);
    this.time += seconds * TICKS_PER_SECOND * Number(byId('speed').value);
    if (this.time >= this.replay.to) return this.seek(this.time);
    this.frame = requestAnimationFrame(next => this.advance(now, next));
    return this.draw();
  }

  draw() {
    const {replay, time} = this;
    const actors = replay.actorsAt(time);
    drawArena(replay, time, actors, this.party.chosen);
    drawBossBar(replay, time, actors);
    this.party.draw(actors);
    this.mind.draw(time, actors);
    this.log.draw(time);
    byId('scrubber').value = Math.floor(time);
    byId('clock').textContent = `${clockTime(time)} / ${clockTime(replay.end)} · tick ${Math.floor(time)}`;
    const verb = this.playing ? 'Pause' : 'Play';
    // Replacing the label between a press and its release would swallow the click.
    if (byId('play').textContent !== verb) byId('play').textContent = verb;
    const unfinished = replay.seed ? 'Out of time' : 'The recording stops here';
    showText(byId('ending'), time < replay.end || replay.isLive ? '' : ENDINGS[replay.status] || unfinished);
  }
}
