apiVersion: 1
providers:
  - name: Isoline
    type: file
    options: { path: /etc/grafana/dashboards }
