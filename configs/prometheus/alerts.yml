# Every process gives the same gauges, so the rules take their max; counters are each process's own, and are summed.
# After a change, run `promtool test rules alerts_test.yml`.
groups:
  - name: flowai
    rules:
      - alert: FlowaiProcessDown
        expr: up{job=~"flowai.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. It is down, or refuses the token."

      - alert: FlowaiStoreDown
        expr: min by (job, store) (flowai_store_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A process gets no answer from {{ $labels.store }}. Run flowai doctor."

      - alert: FlowaiGroupUnattended
        expr: max by (job, stream, group) (flowai_group_lag + flowai_group_pending) > 0 and max by (job, stream, group) (flowai_group_consumers) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.stream }} has work, and nobody consumes {{ $labels.group }}. Start its role."

      - alert: FlowaiGroupBehind
        expr: max by (job, stream, group) (flowai_group_delay_seconds) > 30 and max by (job, stream, group) (flowai_group_consumers) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Entries of {{ $labels.stream }} wait over 30 s for {{ $labels.group }}. Add a replica, or look for a slow database."

      - alert: FlowaiLagGrowing
        expr: max by (job, stream, group) (flowai_group_lag) > 1000 and max by (job, stream, group) (deriv(flowai_group_lag[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stream }} fills faster than {{ $labels.group }} reads it."

      # Elsewhere an entry may wait for hours on purpose: for a rate limit, or a webhook's next try.
      - alert: FlowaiConversationStuck
        expr: max by (job, stream, group) (flowai_group_oldest_pending_seconds{stream=~"stream:(incoming|flow|agent|helpdesk)"}) > 600
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "An entry of {{ $labels.stream }} has been unfinished for over 10 minutes, and holds its conversation."

      - alert: FlowaiDeadLetters
        expr: max by (job, stream, group) (flowai_dead_letters) > 0
        labels: {severity: warning}
        annotations:
          summary: "Work was given up. Read it with flowai dead, and replay or discard it."

      - alert: FlowaiSlowTurns
        expr: histogram_quantile(0.95, sum by (job, le) (rate(flowai_turn_seconds_bucket{mode="flow"}[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Flows take over 5 s for one message in twenty. Look at flowai_call_seconds and flowai_group_delay_seconds."

      - alert: FlowaiChannelPaused
        expr: max by (job, channel) (flowai_channel_paused) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Meta refuses the channel {{ $labels.channel }}, and its messages wait. The console says why."

      - alert: FlowaiSendErrors
        expr: |
          sum by (job, channel) (increase(flowai_send_errors_total[10m])) >= 5
          and
          sum by (job, channel) (rate(flowai_send_errors_total[10m])) > 0.1 * sum by (job, channel) (rate(flowai_messages_sent_total[10m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The channel {{ $labels.channel }} has more than one error for every ten messages sent."

      # 401 is left out, since any stranger can cause it.
      - alert: FlowaiWebhooksRefused
        expr: sum by (job, route) (rate(flowai_http_requests_total{route=~"/webhooks/.*", code=~"5.."}[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.route }} keeps failing, so Meta has to send again. Redis may be away or full."

      - alert: FlowaiCallsFailing
        expr: |
          sum by (job, kind, name) (increase(flowai_call_failures_total{kind!="send"}[10m])) >= 5
          and
          sum by (job, kind, name) (rate(flowai_call_failures_total[10m])) > 0.5 * sum by (job, kind, name) (rate(flowai_call_seconds_count[10m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Most calls to the {{ $labels.kind }} {{ $labels.name }} fail."

      - alert: FlowaiRedisFilling
        expr: max by (job) (flowai_redis_memory_bytes / (flowai_redis_max_memory_bytes > 0)) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Redis is over 80% full. Once it is full, webhooks are refused."
