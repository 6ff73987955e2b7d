# docs/observability.md describes the metrics, and docs/operations.md the failures.
groups:
  - name: isoline
    rules:
      - alert: IsolineProcessDown
        # A dead container leaves DNS, and then has no `up` at all. It counts for a day, unless another
        # takes its place. Kubernetes lists a dead pod, and takes pods away by design.
        expr: |
          up{job="isoline"} == 0
          or (
            last_over_time(up{job="isoline", pod=""}[1d])
            unless up{job="isoline"}
            unless on (service)
              count by (service) (up{job="isoline"})
                >= max_over_time(count by (service) (up{job="isoline"})[1d:1m])
          )
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.service }} {{ $labels.instance }} does not answer a scrape, or has left DNS.'

      - alert: IsolineQueueUnseen
        expr: absent(isoline_queue_depth)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No gateway can read the queue. The gateways or NATS are down, and no run can start.

      - alert: IsolineQueueStuck
        expr: max(isoline_queue_depth) > 0 unless sum(isoline_runs_working) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Runs are queued, and no runner is working.

      - alert: IsolineRunsWaiting
        expr: sum(isoline_runs_waiting) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Runs wait for a strategy or an evaluator. "isoline show" says which.

      - alert: IsolineCallsFailing
        expr: |
          sum by (method, part) (rate(isoline_call_duration_seconds_count{outcome!~"ok|InputError|SpecError"}[5m]))
            / sum by (method, part) (rate(isoline_call_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Over 5% of the calls to {{ $labels.method }} {{ $labels.part }} fail.'

      - alert: IsolineRunsFailing
        expr: sum(increase(isoline_runs_ended_total{status="failed"}[10m])) > 0
        labels: { severity: info }
        annotations:
          summary: Runs have failed in the last ten minutes. "isoline ls" lists them.

      - alert: IsolineTelemetryBehind
        expr: max(isoline_consumer_lag) > 10000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Telemetry is over 10,000 events behind, so the metrics of evolution are late.
