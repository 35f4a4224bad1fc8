# For `promtool test rules`. Each case lists every alert that fires, so all the others must stay silent.
# A sample is a minute. The first two series of each case keep LairkeepDown quiet.
rule_files: [../../deploy/helm/lairkeep/files/alerts.yaml]
tests:
  - name: ordinary trouble raises nothing
    interval: 1m
    input_series:
      - &inventory {series: 'lairkeep_database_up{job="lairkeep-inventory"}', values: 1x40}
      - &combat {series: 'lairkeep_database_up{job="lairkeep-combat"}', values: 1x40}
      - {series: 'lairkeep_database_up{job="lairkeep-combat", instance="blip"}', values: 1x10 0 1x29}
      - {series: 'up{job="lairkeep-combat", instance="starting"}', values: 0x5 1x35}
      - {series: 'up{job="another-program"}', values: 0x40}
      - {series: 'lairkeep_database_failures_total{job="lairkeep-combat", cause="connect"}', values: 0x10 30x30}
      - {series: 'lairkeep_database_clock_offset_seconds{job="lairkeep-combat"}', values: 0x40}
      - &ok {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_type="unary", grpc_code="OK"}', values: 0+900x40}
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_type="unary", grpc_code="Unavailable"}', values: 0+30x40}
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_type="server_stream", grpc_code="Unavailable"}', values: 0+200x40}
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="ResourceExhausted"}', values: 0+40x40}
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="Unauthenticated"}', values: 0+100x40}
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="Internal"}', values: 0x40}
      - {series: 'grpc_server_handling_seconds_bucket{job="lairkeep-combat", grpc_method="StepEncounter", le="1"}', values: 0x40}
      - {series: 'grpc_server_handling_seconds_bucket{job="lairkeep-combat", grpc_method="StepEncounter", le="+Inf"}', values: 0+9x40}
      - {series: 'lairkeep_credentials_stale{job="lairkeep-combat"}', values: 0x10 1 1 0x28}
      - {series: 'lairkeep_tls_certificate_expiry_timestamp_seconds{job="lairkeep-combat"}', values: 700000x40}
      - {series: 'lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat", le="0.1"}', values: 0+995x40}
      - {series: 'lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat", le="+Inf"}', values: 0+1000x40}
      - {series: 'lairkeep_combat_fights{job="lairkeep-combat"}', values: 4000x40}
      - &limit {series: 'lairkeep_combat_max_fights{job="lairkeep-combat"}', values: 5000x40}
      - {series: 'lairkeep_combat_lost_leases_total{job="lairkeep-combat"}', values: 0x40}
      - {series: 'lairkeep_combat_oldest_undelivered_seconds{job="lairkeep-combat", instance="a"}', values: 200x40}
      - {series: 'lairkeep_combat_oldest_undelivered_seconds{job="lairkeep-combat", instance="b"}', values: 200x40}
      - {series: 'lairkeep_combat_undelivered{job="lairkeep-combat", state="waiting"}', values: 50x40}
    promql_expr_test:
      - expr: &fired 'count by (alertname, job) (count_over_time(ALERTS{alertstate="firing"}[1h]))'
        eval_time: 40m
        exp_samples: []

  - name: one service is gone, and the other has no database
    interval: 1m
    input_series:
      - {series: 'lairkeep_database_up{job="lairkeep-inventory"}', values: 1x5 0x35}
      - {series: 'lairkeep_database_up{job="lairkeep-combat"}', values: 1x5 stale}
      - {series: 'up{job="lairkeep-combat"}', values: 1x5 0x35}
      - *ok
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_type="unary", grpc_code="Unavailable"}', values: 0+60x40}
    promql_expr_test:
      - expr: *fired
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepDown", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepReplicaDown", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepDatabaseUnreachable", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepCallsFailing", job="lairkeep-inventory"}', value: 1}

  - name: the database's disk is full, and its clock goes back for a moment
    interval: 1m
    input_series:
      - *inventory
      - *combat
      - {series: 'lairkeep_database_failures_total{job="lairkeep-inventory", cause="resources"}', values: 0+5x40}
      - {series: 'lairkeep_database_clock_offset_seconds{job="lairkeep-combat"}', values: 0x10 -3600 0x29}
    promql_expr_test:
      - expr: *fired
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepDatabaseRefuses", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepDatabaseClockJumped", job="lairkeep-combat"}', value: 1}

  - name: too much load
    interval: 1m
    input_series:
      - *inventory
      - *combat
      - *ok
      - *limit
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="ResourceExhausted"}', values: 0+60x40}
      - {series: 'grpc_server_handling_seconds_bucket{job="lairkeep-inventory", le="0.5"}', values: 0+980x40}
      - {series: 'grpc_server_handling_seconds_bucket{job="lairkeep-inventory", le="1"}', values: 0+1000x40}
      - {series: 'grpc_server_handling_seconds_bucket{job="lairkeep-inventory", le="+Inf"}', values: 0+1000x40}
      - {series: 'lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat", le="0.1"}', values: 0+980x40}
      - {series: 'lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat", le="0.25"}', values: 0+1000x40}
      - {series: 'lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat", le="+Inf"}', values: 0+1000x40}
      - {series: 'lairkeep_combat_fights{job="lairkeep-combat"}', values: 4001x40}
      - {series: 'lairkeep_combat_lost_leases_total{job="lairkeep-combat"}', values: 0x10 1x30}
    promql_expr_test:
      - expr: *fired
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepOverloaded", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepSlowCalls", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepTicksLate", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepFightsNearLimit", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepLeasesLost", job="lairkeep-combat"}', value: 1}

  - name: a rotation goes wrong, and loot stops arriving
    interval: 1m
    input_series:
      - *inventory
      - *combat
      - *ok
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="Unauthenticated"}', values: 0+250x40}
      - {series: 'lairkeep_credentials_stale{job="lairkeep-inventory"}', values: 0 1x39}
      - {series: 'lairkeep_tls_certificate_expiry_timestamp_seconds{job="lairkeep-combat"}', values: 600000x40}
      - {series: 'lairkeep_combat_oldest_undelivered_seconds{job="lairkeep-combat"}', values: 0+60x40}
      - {series: 'lairkeep_combat_undelivered{job="lairkeep-combat", state="parked"}', values: 0x10 1x30}
    promql_expr_test:
      - expr: *fired
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepCallersRefused", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepCredentialsStale", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepCertificateExpiring", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepLootDelayed", job="lairkeep-combat"}', value: 1}
          - {labels: '{alertname="LairkeepLootParked", job="lairkeep-combat"}', value: 1}

  - name: a feed falls behind
    interval: 1m
    input_series:
      - *inventory
      - *combat
      - {series: 'lairkeep_inventory_feed_lag_seconds{job="lairkeep-inventory"}', values: 0+60x40}
    promql_expr_test:
      - expr: *fired
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepFeedBehind", job="lairkeep-inventory"}', value: 1}

  - name: one internal error is enough, be it a series' first or a later one, and then the alert ends
    interval: 1m
    input_series:
      - *inventory
      - *combat
      - {series: 'grpc_server_handled_total{job="lairkeep-inventory", grpc_code="Internal"}', values: _x10 1x30}
      - {series: 'grpc_server_handled_total{job="lairkeep-combat", grpc_code="Internal"}', values: 0x16 1x24}
    promql_expr_test:
      - expr: &firing 'count by (alertname, job) (ALERTS{alertstate="firing"})'
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LairkeepInternalErrors", job="lairkeep-inventory"}', value: 1}
          - {labels: '{alertname="LairkeepInternalErrors", job="lairkeep-combat"}', value: 1}
      - {expr: *firing, eval_time: 40m, exp_samples: []}
