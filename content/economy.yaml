# yaml-language-server: $schema=economy.schema.json
# The default economy. None of it is player_callable, so only a game server can run it.
loot_tables:
  materials:
    weighted:
      - {item: ore, quantity: [2, 5], weight: 7}
      - {item: gem, weight: 3}
  relic_box:
    guaranteed:
      - {item: gold, quantity: [10, 30]}
    weighted:
      - {item: potion, quantity: 2, weight: 90}
      - {table: materials, weight: 9}
      - {item: hearthblade, weight: 1, pity: 50, attributes: {attack: [8, 12], element: {fire: 3, frost: 1}}}
  orrun_chest:
    guaranteed:
      - {item: gem, quantity: [1, 3]}
    weighted:
      - {table: materials, weight: 3}
      - {item: hearthblade, weight: 1, pity: 6, attributes: {attack: [12, 16], element: fire}}

exchanges:
  buy_potion:
    costs: [{item: gold, quantity: 25}]
    rewards: [{item: potion}]
  smelt:
    costs: [{item: ore, quantity: 3}]
    rewards: [{item: ingot}]
  daily_reward:
    rewards: [{item: gold, quantity: 50}]
    limits: [{count: 1, per: account, reset: daily}]
  open_relic_box:
    costs: [{item: gold, quantity: 100}]
    rewards: [{table: relic_box}]
  # Orrun's loot names it.
  orrun_chest:
    rewards: [{table: orrun_chest}]
    limits: [{count: 1, per: owner, reset: weekly}]

offers:
  fee: {item: gold, percent: 5}
