# Prometheus rules for the jobs lairkeep-inventory and lairkeep-combat. docs/monitoring.md says what to do on each.
groups:
  - name: lairkeep-services
    rules:
      - alert: LairkeepDown
        expr: |
          absent(lairkeep_database_up{job="lairkeep-inventory"}) or absent(lairkeep_database_up{job="lairkeep-combat"})
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "No replica of {{ $labels.job }} is running."}

      - alert: LairkeepReplicaDown
        expr: up{job=~"lairkeep-(inventory|combat)"} == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.job }} at {{ $labels.instance }} does not answer."}

      - alert: LairkeepDatabaseUnreachable
        expr: count by (namespace, job) (lairkeep_database_up{job=~"lairkeep-(inventory|combat)"} == 0)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Replicas of {{ $labels.job }} that cannot write to the database: {{ $value }}."}

      - alert: LairkeepDatabaseRefuses
        expr: |
          sum by (namespace, job, cause) (increase(lairkeep_database_failures_total{job=~"lairkeep-(inventory|combat)"}[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The database keeps refusing {{ $labels.job }}, with the cause {{ $labels.cause }}."}

      - alert: LairkeepDatabaseClockJumped
        expr: max by (namespace, job) (abs(lairkeep_database_clock_offset_seconds{job=~"lairkeep-(inventory|combat)"})) > 0
        labels: {severity: warning}
        annotations: {summary: "The database's clock is {{ $value | humanizeDuration }} off, so {{ $labels.job }} prunes nothing."}

      - alert: LairkeepCallsFailing
        expr: |
          sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_type="unary",
                                                                  grpc_code=~"Unavailable|DeadlineExceeded"}[5m]))
            / sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_type="unary"}[5m]))
            > 0.05
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.job }} fail."}

      # A series first appears with its first count, which increase() alone would miss.
      - alert: LairkeepInternalErrors
        expr: |
          count by (namespace, job) (
            increase(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_code=~"Internal|DataLoss"}[15m]) > 0
            or grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_code=~"Internal|DataLoss"} > 0
              unless grpc_server_handled_total{job=~"lairkeep-(inventory|combat)"} offset 15m)
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.job }} answered with an internal error."}

      - alert: LairkeepFeedBehind
        expr: max by (namespace, job) (lairkeep_inventory_feed_lag_seconds{job="lairkeep-inventory"}) > 60
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A realm's feed is {{ $value | humanizeDuration }} behind."}

      - alert: LairkeepOverloaded
        expr: |
          sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_code="ResourceExhausted"}[5m]))
            / sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)"}[5m]))
            > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.job }} sheds {{ $value | humanizePercentage }} of its calls."}

      - alert: LairkeepSlowCalls
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, le) (
            rate(grpc_server_handling_seconds_bucket{job=~"lairkeep-(inventory|combat)", grpc_method!="StepEncounter"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "1% of the calls to {{ $labels.job }} take over half a second."}

  - name: lairkeep-credentials
    rules:
      - alert: LairkeepCallersRefused
        expr: |
          sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)", grpc_code="Unauthenticated"}[5m]))
            / sum by (namespace, job) (rate(grpc_server_handled_total{job=~"lairkeep-(inventory|combat)"}[5m]))
            > 0.2
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.job }} have no valid key or token."}

      - alert: LairkeepCredentialsStale
        expr: max by (namespace, job) (lairkeep_credentials_stale{job=~"lairkeep-(inventory|combat)"}) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.job }} cannot use a changed key file or fetch its JWKS, and still accepts the old keys."}

      - alert: LairkeepCertificateExpiring
        expr: |
          min by (namespace, job) (lairkeep_tls_certificate_expiry_timestamp_seconds{job=~"lairkeep-(inventory|combat)"} > 0)
            - time() < 7 * 86400
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "The certificate of {{ $labels.job }} has less than a week left."}

  - name: lairkeep-combat
    rules:
      - alert: LairkeepTicksLate
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, instance, le) (
            rate(lairkeep_combat_tick_lateness_seconds_bucket{job="lairkeep-combat"}[5m]))) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "1% of the ticks at {{ $labels.instance }} are over 100 ms late."}

      - alert: LairkeepFightsNearLimit
        expr: lairkeep_combat_fights{job="lairkeep-combat"} / lairkeep_combat_max_fights{job="lairkeep-combat"} > 0.8
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} holds {{ $value | humanizePercentage }} of the fights that it may."}

      - alert: LairkeepLeasesLost
        expr: sum by (namespace, job) (increase(lairkeep_combat_lost_leases_total{job="lairkeep-combat"}[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A running replica of {{ $labels.job }} lost fights to another."}

      # Every replica reports the whole outbox, hence max and not sum.
      - alert: LairkeepLootDelayed
        expr: max by (namespace, job) (lairkeep_combat_oldest_undelivered_seconds{job="lairkeep-combat"}) > 300
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Loot has waited {{ $value | humanizeDuration }} for Inventory."}

      - alert: LairkeepLootParked
        expr: max by (namespace, job) (lairkeep_combat_undelivered{job="lairkeep-combat", state="parked"}) > 0
        labels: {severity: warning}
        annotations: {summary: "Deliveries that are no longer retried: {{ $value }}."}
