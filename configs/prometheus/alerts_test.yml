# Run with `promtool test rules alerts_test.yml`. Each case has a trouble, and something like it that must stay quiet.
rule_files: [alerts.yml]
tests:
  - name: a process that is down, and not another program
    interval: 1m
    input_series:
      - {series: 'up{job="flowai",instance="a"}', values: 0x30}
      - {series: 'up{job="flowai",instance="b"}', values: 1x30}
      - {series: 'up{job="node",instance="c"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiProcessDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, instance: a}
            exp_annotations: {summary: "a cannot be scraped. It is down, or refuses the token."}

  - name: a store that one process cannot reach
    interval: 1m
    input_series:
      - {series: 'flowai_store_up{job="flowai",instance="a",store="redis"}', values: 0x30}
      - {series: 'flowai_store_up{job="flowai",instance="b",store="redis"}', values: 1x30}
      - {series: 'flowai_store_up{job="flowai",instance="a",store="database"}', values: 1x30}
    alert_rule_test:
      - alertname: FlowaiStoreDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, store: redis}
            exp_annotations: {summary: "A process gets no answer from redis. Run flowai doctor."}

  - name: work without a consumer, and not a role that is unused
    interval: 1m
    input_series:
      - {series: 'flowai_group_lag{job="flowai",stream="stream:flow",group="engine"}', values: 1x30}
      - {series: 'flowai_group_pending{job="flowai",stream="stream:flow",group="engine"}', values: 0x30}
      - {series: 'flowai_group_consumers{job="flowai",stream="stream:flow",group="engine"}', values: 0x30}
      - {series: 'flowai_group_lag{job="flowai",stream="stream:agent",group="agent"}', values: 0x30}
      - {series: 'flowai_group_pending{job="flowai",stream="stream:agent",group="agent"}', values: 0x30}
      - {series: 'flowai_group_consumers{job="flowai",stream="stream:agent",group="agent"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiGroupUnattended
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, stream: "stream:flow", group: engine}
            exp_annotations: {summary: "stream:flow has work, and nobody consumes engine. Start its role."}

  - name: a group that is behind, and not one that is unattended
    interval: 1m
    input_series:
      - {series: 'flowai_group_delay_seconds{job="flowai",stream="stream:flow",group="engine"}', values: 45x30}
      - {series: 'flowai_group_consumers{job="flowai",stream="stream:flow",group="engine"}', values: 2x30}
      - {series: 'flowai_group_delay_seconds{job="flowai",stream="stream:agent",group="agent"}', values: 45x30}
      - {series: 'flowai_group_consumers{job="flowai",stream="stream:agent",group="agent"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiGroupBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning, stream: "stream:flow", group: engine}
            exp_annotations: {summary: "Entries of stream:flow wait over 30 s for engine. Add a replica, or look for a slow database."}

  - name: a lag that grows, and not one that drains
    interval: 1m
    input_series:
      - {series: 'flowai_group_lag{job="flowai",stream="stream:flow",group="engine"}', values: 2000+100x30}
      - {series: 'flowai_group_lag{job="flowai",stream="stream:status",group="status"}', values: 9000-100x30}
    alert_rule_test:
      - alertname: FlowaiLagGrowing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning, stream: "stream:flow", group: engine}
            exp_annotations: {summary: "stream:flow fills faster than engine reads it."}

  - name: a stuck turn, and not a webhook's retries
    interval: 1m
    input_series:
      - {series: 'flowai_group_oldest_pending_seconds{job="flowai",stream="stream:flow",group="engine"}', values: 0+60x30}
      - {series: 'flowai_group_oldest_pending_seconds{job="flowai",stream="stream:notifications",group="core-notifications"}', values: 3600x30}
    alert_rule_test:
      - alertname: FlowaiConversationStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, stream: "stream:flow", group: engine}
            exp_annotations: {summary: "An entry of stream:flow has been unfinished for over 10 minutes, and holds its conversation."}

  - name: dead letters, once for all processes
    interval: 1m
    input_series:
      - {series: 'flowai_dead_letters{job="flowai",instance="a",stream="stream:flow",group="engine"}', values: 1x30}
      - {series: 'flowai_dead_letters{job="flowai",instance="b",stream="stream:flow",group="engine"}', values: 1x30}
      - {series: 'flowai_dead_letters{job="flowai",instance="a",stream="stream:agent",group="agent"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiDeadLetters
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning, stream: "stream:flow", group: engine}
            exp_annotations: {summary: "Work was given up. Read it with flowai dead, and replay or discard it."}

  - name: slow flows, however quick the agents
    interval: 1m
    input_series:
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="flow",le="5"}', values: 0+80x30}
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="flow",le="10"}', values: 0+100x30}
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="flow",le="+Inf"}', values: 0+100x30}
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="agent",le="5"}', values: 0+9000x30}
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="agent",le="10"}', values: 0+9000x30}
      - {series: 'flowai_turn_seconds_bucket{job="flowai",mode="agent",le="+Inf"}', values: 0+9000x30}
    alert_rule_test:
      - alertname: FlowaiSlowTurns
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning}
            exp_annotations: {summary: "Flows take over 5 s for one message in twenty. Look at flowai_call_seconds and flowai_group_delay_seconds."}

  - name: a paused channel
    interval: 1m
    input_series:
      - {series: 'flowai_channel_paused{job="flowai",channel="shop"}', values: 1x30}
      - {series: 'flowai_channel_paused{job="flowai",channel="site"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiChannelPaused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, channel: shop}
            exp_annotations: {summary: "Meta refuses the channel shop, and its messages wait. The console says why."}

  - name: a channel that sends nothing, and not a few errors among many
    interval: 1m
    input_series:
      - {series: 'flowai_send_errors_total{job="flowai",channel="shop",reason="unreachable"}', values: 0+2x30}
      - {series: 'flowai_messages_sent_total{job="flowai",channel="shop"}', values: 0x30}
      - {series: 'flowai_send_errors_total{job="flowai",channel="busy",reason="refused"}', values: 0+2x30}
      - {series: 'flowai_messages_sent_total{job="flowai",channel="busy"}', values: 0+100x30}
    alert_rule_test:
      - alertname: FlowaiSendErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning, channel: shop}
            exp_annotations: {summary: "The channel shop has more than one error for every ten messages sent."}

  - name: webhooks that fail, and not strangers
    interval: 1m
    input_series:
      - {series: 'flowai_http_requests_total{job="flowai",route="/webhooks/whatsapp",code="503"}', values: 0+5x30}
      - {series: 'flowai_http_requests_total{job="flowai",route="/webhooks/instagram",code="401"}', values: 0+5x30}
    alert_rule_test:
      - alertname: FlowaiWebhooksRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: critical, route: /webhooks/whatsapp}
            exp_annotations: {summary: "/webhooks/whatsapp keeps failing, so Meta has to send again. Redis may be away or full."}

  - name: a tool that mostly fails, and not one that sometimes does
    interval: 1m
    input_series:
      - {series: 'flowai_call_failures_total{job="flowai",kind="tool",name="erp"}', values: 0+3x30}
      - {series: 'flowai_call_seconds_count{job="flowai",kind="tool",name="erp"}', values: 0+4x30}
      - {series: 'flowai_call_failures_total{job="flowai",kind="tool",name="crm"}', values: 0+3x30}
      - {series: 'flowai_call_seconds_count{job="flowai",kind="tool",name="crm"}', values: 0+40x30}
    alert_rule_test:
      - alertname: FlowaiCallsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning, kind: tool, name: erp}
            exp_annotations: {summary: "Most calls to the tool erp fail."}

  - name: a Redis near its limit, and not one that has none
    interval: 1m
    input_series:
      - {series: 'flowai_redis_memory_bytes{job="flowai"}', values: 90x30}
      - {series: 'flowai_redis_max_memory_bytes{job="flowai"}', values: 100x30}
      - {series: 'flowai_redis_memory_bytes{job="flowai-staging"}', values: 90x30}
      - {series: 'flowai_redis_max_memory_bytes{job="flowai-staging"}', values: 0x30}
    alert_rule_test:
      - alertname: FlowaiRedisFilling
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: flowai, severity: warning}
            exp_annotations: {summary: "Redis is over 80% full. Once it is full, webhooks are refused."}
