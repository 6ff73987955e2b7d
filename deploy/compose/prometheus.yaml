global:
  scrape_interval: 5s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: isoline
    # A service's name gives the address of each of its replicas.
    dns_sd_configs:
      - names: [gateway, runner, landscape, evaluation, selection, telemetry]
        type: A
        port: 9464
        refresh_interval: 10s
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: service }
