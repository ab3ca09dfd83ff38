# Scrapes flowai and loads its alert rules. docs/monitoring.md explains both.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The rules take one job for one installation. FlowaiProcessDown looks for jobs that start with "flowai".
  - job_name: flowai
    # The file holds the value of FLOWAI_METRICS_TOKEN. Without that setting, leave these two lines out.
    authorization:
      credentials_file: flowai-metrics-token
    # List every process, and not a load balancer: each counts its own work.
    static_configs:
      - targets: ["127.0.0.1:8080"]

# alerting:
#   alertmanagers:
#     - static_configs:
#         - targets: ["127.0.0.1:9093"]
