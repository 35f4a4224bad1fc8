// Lays the page out from the data that page.cc put into it.

function setTitles(title, subtitle) {
  document.title = `${title} · Lairkeep`;
  byId('title').textContent = title;
  byId('subtitle').textContent = subtitle;
}

function showReplay(viewer, replay) {
  const next = `lairkeep replay --from ${Math.floor(replay.to / TICKS_PER_SECOND)} shows what follows.`;
  showText(byId('cut'), replay.from === 0 && replay.to === replay.end ? '' :
    `This replay shows ${clockTime(replay.from)} to ${clockTime(replay.to)} of ${clockTime(replay.end)}. ` +
    (replay.to === replay.end ? '' : `It stops there to keep the page small. ${replay.seed ? '' : next}`));
  viewer.load(replay);
}

function offerSamples(bosses, viewer) {
  const buttons = bosses.flatMap((boss, file) => boss.replays.map(data => html('button', {
    onclick: event => {
      for (const button of buttons) button.setAttribute('aria-pressed', button === event.currentTarget);
      seed.textContent = `--seed ${data.seed} --runs 1`;
      showReplay(viewer, new ReplayFrames(boss, data));
    },
  }, bosses.length > 1 && fileDot(file), data.title, html('small', {}, clockTime(data.end)))));
  const seed = html('code', {title: 'The flags that play this fight alone'});
  fill(byId('samples'), buttons, seed);
  buttons[0].click();
}

function showStudy(study, viewer) {
  const {bosses} = study;
  setTitles([...new Set(bosses.map(boss => boss.name))].join(' and '),
            `${counted(study.runs, 'fight')} from seed ${study.seed} · ${counted(study.players, 'bot')} of skill ` +
            `${study.skill} · ${counted(study.potions, 'potion')} each · at most ${amount(study.time_limit)} s` +
            (study.latency ? ` · round trip ${amount(study.latency * 1000)} ms` : ''));
  fill(byId('headline'), bosses.map((boss, file) => studyHeadline(study, boss, file)),
       study.changes.length > 0 && changesCard(study.changes));
  fill(byId('plots'), timeCard(bosses), deathsCard(study), tableCards(bosses, 'by the party, each fight'),
       bosses.map((boss, file) => boss.trees.map(tree => treeCard(tree, file, boss.file))));
  offerSamples(bosses, viewer);
}

function showRecording({encounter, divergence, bosses}, viewer) {
  const replay = new ReplayFrames(bosses[0], bosses[0].replays[0]);
  setTitles(bosses[0].name, [`encounter ${encounter}`, ENDINGS[replay.status] || 'Not over', clockTime(replay.end),
                             counted(bosses[0].deaths, 'death')].join(' · '));
  showText(byId('divergence'), divergence && `This is not the fight that was recorded: ${divergence}.`);
  fill(byId('plots'), healthCard(replay), tableCards(bosses, 'by the party'));
  showReplay(viewer, replay);
}

// The page's scripts are joined in order of name, so this waits until all of them have run.
document.addEventListener('DOMContentLoaded', () => {
  const data = JSON.parse(byId('data').textContent);
  ('encounter' in data ? showRecording : showStudy)(data, new Viewer(window));
});
