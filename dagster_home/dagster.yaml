# Dagster's instance. A section in $GHSYNC_HOME/dagster.yaml takes the place of the one here.

storage:
  postgres:
    postgres_url:
      env: DAGSTER_STORAGE_URL # by name, so that the UI never shows the password

# Cycles queue first in, first out, so accounts take turns. They never fill every slot, so a
# reload or a check does not wait behind them.
concurrency:
  runs:
    max_concurrent_runs: 8
    tag_concurrency_limits:
      - { key: ghsync/kind, value: cycle, limit: 4 }

run_queue:
  dequeue_interval_seconds: 2
  max_user_code_failure_retries: 3 # a code server may be restarting
  user_code_failure_retry_delay: 10

run_monitoring:
  enabled: true
  poll_interval_seconds: 30
  start_timeout_seconds: 180
  cancel_timeout_seconds: 60
  max_runtime_seconds: 86400 # for reloads; cycles finish one that is cut off

sensors: # so that a long projection delays no cycle
  use_threads: true
  num_workers: 3

retention:
  sensor:
    purge_after_days: { skipped: 1, success: 7, failure: 7 }
  schedule:
    purge_after_days: 7

# A run's events say everything. Captured output would cost two more processes a run.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

python_logs:
  python_log_level: WARNING # for dagster.log; a run's page shows every event

auto_materialize: { enabled: false, use_sensors: false }
freshness: { enabled: false }
telemetry: { enabled: false }
nux: { enabled: false }
