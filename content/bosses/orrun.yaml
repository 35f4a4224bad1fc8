# yaml-language-server: $schema=../boss.schema.json
#
# Orrun tends a kiln that must never go out. This is a raid for two tanks, two healers and four damage dealers.
#
# 1. Firing. His hammer scorches whoever holds him, so the tanks take turns. The others keep out of the slag,
#    share the crucible, and interrupt him when he stokes the fire.
# 2. Updraft. He rises out of reach until his three bellows are broken, and throws shards from above.
# 3. Meltdown. The vents must each be blocked by a player, and sparks must be carried away from the others.
id: orrun
name: Orrun, the Kiln Warden

boss:
  health: 60000
  radius: 130
  half_height: 220
  speed: 380
  turn_rate: 200
  intro: {seconds: 3, animation: kindle}
  leash: 6000

players:
  speed: 650
  dodge:
    seconds: 0.4
    recovery: 2
    do: [{remove: burning}]
  items:
    potion: {heal: 300, cooldown: 30}
  classes:
    blade:
      health: 1000
      attacks:
        slash: {damage: "100 + self.stats.power", reach: 200, recovery: 0.9, tags: [steel]}
        kick: {reach: 250, recovery: 0.3, cooldown: 14, do: [{interrupt: spell}]}
    archer:
      health: 950
      attacks:
        shot: {damage: "85 + self.stats.power", reach: 1500, recovery: 1, tags: [arrow]}
        barb: {damage: 40, reach: 1500, recovery: 1, cooldown: 12, tags: [arrow], do: [{apply: bleeding}]}
    guardian:
      health: 2200
      threat: 6
      attacks:
        bash: {damage: 45, reach: 200, recovery: 1, tags: [steel]}
        taunt: {reach: 2000, recovery: 0.2, cooldown: 6, do: [{threat: taunt}]}
        brace: {targets: self, recovery: 0.2, cooldown: 30, do: [{apply: braced}]}
    mender:
      health: 900
      attacks:
        mend: {targets: allies, reach: 2500, recovery: 1.2, do: [{heal: "190 + self.stats.power"}]}
        rain: {targets: self, recovery: 1.2, cooldown: 15, do: [{heal: 170, who: {from: players, within: 2500}}]}
        cleanse: {targets: allies, reach: 2500, recovery: 0.6, cooldown: 6, do: [{remove: curse}]}
        rekindle: {targets: allies, reach: 2500, recovery: 3, cooldown: 120, do: [{revive: 400, at: 2.5}]}
        smite: {damage: 30, reach: 1600, recovery: 1.2}

loot:
  if: subject.damage_dealt + subject.healing_done > 0
  exchange: orrun_chest
  guaranteed:
    - {item: gold, quantity: [600, 900]}
    - {item: ingot, quantity: 2, if: broken(hammer)}
  party:
    weighted:
      - {item: trophy, weight: 1}
      - {item: sword, weight: 3}

points:
  perch: [0, 0, 700]
  hearths: [[1200, 0, 0], [-600, 1040, 0], [-600, -1040, 0]]
  vents: [[750, 750, 0], [-750, 750, 0], [-750, -750, 0], [750, -750, 0]]

variables: {next_vent: 0}

selectors:
  others: {from: players, class: [blade, archer, mender]}

hit_boxes:
  hammer: {start: [120, 0, -100], end: [380, 0, -100], radius: 110}
  fist: {start: [70, 0, 0], radius: 80}

parts:
  hammer: {box: hammer, takes: {steel: 1.1, arrow: 0.9}, breaks_at: 12000}

auras:
  scorched: {seconds: 14, max_stacks: 10, modifiers: {damage_taken: {hammer: 0.2}}}
  burning: {seconds: 8, every: 1, tags: [fire], do: [{damage: 25}]}
  glazed:  # Unless it is cleansed, its bearer hardens.
    seconds: 9
    tags: [curse]
    modifiers: {speed: -0.3}
    on_end: [{apply: hardened, if: not source}]
  hardened: {seconds: 5, flags: [stunned]}
  heat: {max_stacks: 20, modifiers: {damage_dealt: 0.08}}
  reeling: {seconds: 5, flags: [stunned], modifiers: {damage_taken: 0.3}}
  aloft:
    seconds: 60
    flags: [untargetable, immune]
    every: 3
    do:
      - each: {from: players, by: random, count: 2}
        do: [{area: shard, where: boss, toward: subject}]
    on_end:
      - {despawn: true, who: adds.bellows}
      - {phase: meltdown}
  braced: {seconds: 6, modifiers: {damage_taken: -0.4}}
  bleeding: {seconds: 10, every: 2, do: [{damage: 30}]}

areas:
  breath: {cone: [1600, 22], delay: 2, tags: [fire], do: [{damage: 450}, {apply: burning}]}
  slag: {circle: 180, grow_to: 320, delay: 1.5, seconds: 18, every: 1, dodgeable: false, do: [{damage: 110}]}
  crucible: {circle: 380, delay: 5, follows: true, bots: stack, dodgeable: false, do: [{damage: "2100 / hits"}]}
  shard: {circle: 60, delay: 0.8, speed: 1100, seconds: 2.5, max_hits: 1, do: [{damage: 260}]}
  flue: {box: [1500, 120], delay: 2, seconds: 12, turn_rate: 20, every: 0.5, dodgeable: false, do: [{damage: 120}]}
  landing:
    circle: 650
    delay: 2.5
    do:
      - {damage: 500}
      - {move: {away_from: here, distance: 600, seconds: 0.6}}
  backdraft: {ring: [550, 2400], delay: 3.5, do: [{damage: 420}]}
  spark: {circle: 420, delay: 4, follows: true, bots: spread, dodgeable: false, do: [{damage: 240}]}
  vent:
    circle: 200
    delay: 5
    bots: soak
    dodgeable: false
    do: [{damage: 150}]
    on_pulse:
      - {damage: 280, who: players, if: hits == 0, name: eruption}
      - {apply: heat, who: boss, if: hits == 0}

attacks:
  hammer:
    seconds: 2.2
    track: 0.6
    tags: [hammer]
    do:
      - {damage: "if(broken(hammer), 170, 200)", at: 0.9, if: distance(subject) < 520}
      - {apply: scorched, at: 0.9, if: "distance(subject) < 520 and random(0, 1) < 0.6"}
  breath:
    seconds: 2.6
    do: [{area: breath, toward: {from: others, by: random}}]
  stoke:
    seconds: 3
    tags: [spell]
    do:
      - {apply: heat, who: self, at: 2.8}
      - {damage: 260, who: players, at: 2.8}
  pummel: {seconds: 1.5, hits: [{box: fist, from: 0.6, to: 0.8, damage: 70}]}

phases:
  - name: updraft
    at_health: 0.6
    pause: {seconds: 2, animation: rise}
    do:
      - {apply: aloft}
      - {move: {to: perch, seconds: 2}}
      - {summon: {add: bellows, where: hearths}}
      - {area: flue, where: home, after: 4}
      - {cue: kiln_roars}
  - name: meltdown
    pause: {seconds: 3.5, animation: dive}
    do:
      - {area: landing, where: home}
      - {move: {to: home, seconds: 0.5}, after: 2}
      - {threat: {scale: 0.5}, who: players}

triggers:
  - {every: 4, do: [{damage: 45, who: players, name: swelter, tags: [fire]}]}
  - every: {min: 14, max: 20}
    first: 8
    do: [{area: slag, where: {from: others, by: random, count: 2}}]
  - every: 34
    first: 20
    if: phase == start
    do: [{area: crucible, where: {from: others, by: random, count: 1}}]
  - {every: 23, do: [{apply: glazed, who: {from: others, without: glazed, by: random, count: 1}}]}
  - {event: part_broken, do: [{apply: reeling}]}
  - {event: died, of: adds.bellows, if: count(adds.bellows) == 0, do: [{remove: aloft, who: boss}]}
  - every: "18 + 20 * boss.health"  # Sooner as he weakens.
    if: phase == meltdown
    do:
      - {area: vent, where: "vents[next_vent]"}
      - {area: vent, where: "vents[next_vent + 2]"}
      - {set: {key: next_vent, value: next_vent + 1}}
      - {area: spark, where: {from: others, by: random, count: 2}, after: 6}
      - {area: backdraft, where: boss, after: 12}
  - {every: 5, first: 330, do: [{apply: heat, who: boss, stacks: 5}]}

adds:
  bellows:
    health: 3200
    radius: 90
    half_height: 120
    speed: 0
    triggers:
      - {every: 15, first: 3, do: [{summon: {add: cinder, distance: 200, max_alive: 4}}]}
    tree: {wait: 5}
  cinder:
    health: 450
    radius: 40
    half_height: 88
    speed: 420
    tree:
      services:
        - detect: {radius: 6000, by: threat, interval: 0.5, tick_on_entry: true}
      selector:
        - sequence:
            - move_to: {within: 130}
            - attack: pummel
        - wait: 0.5

tree:
  services:
    - detect: {radius: 6000, by: threat, interval: 0.5, tick_on_entry: true}
  selector:
    - name: hover
      decorators:
        - if: stacks(aloft) > 0
      wait: 0.5
    - name: fight
      decorators:
        - blackboard: {key: target, aborts: both}
      selector:
        - decorators:
            - cooldown: {min: 18, max: 24, first: 14}
          attack: stoke
        - decorators:
            - cooldown: {seconds: 13, first: 6}
          attack: breath
        - sequence:
            - move_to: {within: 330, timeout: 2, animation: stride}
            - attack: hammer
    - wait: 0.5
