// Every player's health. A click on one rings it in the arena.

/**
 * @param {[string, number, boolean]} aura Its name, its stacks, and whether an enemy gave it.
 * @returns {string}
 */
const auraText = ([name, stacks]) => (stacks > 1 ? `${name} ×${stacks}` : name);

/**
 * @param {{auras: [string, number, boolean][]}} actor
 * @returns {HTMLElement[]}
 */
const auraChips = actor =>
  actor.auras.map(aura => html(`span.chip.aura.${aura[2] ? 'hostile' : ''}`, {}, auraText(aura)));

class Party {
  constructor(replay, redraw) {
    Object.assign(this, {replay, redraw, chosen: null});
    // A long list would cover the arena, so it goes below.
    byId('party').classList.toggle('raid', replay.isCrowd);
    if (replay.isCrowd) byId('floor').after(byId('party'));
    else byId('floor').append(byId('party'));
  }

  row(player) {
    const onpointerdown = () => {
      this.chosen = this.chosen === player.id ? null : player.id;
      this.redraw();
    };
    return html(`div.${player.id === this.chosen ? 'chosen' : ''}`, {title: player.id, onpointerdown},
                html('b', {}, this.replay.nameOf(player.id)),
                player.class && html('span.class', {}, player.class),
                html('span.value', {}, player.health > 0 ? amount(player.health) : 'dead'),
                meter(player.health / player.max_health, player.colour),
                this.replay.isRaid && auraChips(player));
  }

  draw(actors) {
    fill(byId('party'), actors.filter(actor => actor.tree < 0).map(player => this.row(player)));
  }
}
