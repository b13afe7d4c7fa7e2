- id: klogmask-check
  name: klogmask check
  description: Block real addresses, host names and credentials in logs and fixtures
  entry: klogmask check
  # A file name may start with a dash. End your own `args` the same way.
  args: [--]
  language: rust
  files: &logs-and-fixtures |
    (?xi)
      (^|/)(test[-_]?data|_*fixtures?_*|golden)/
    | \.(log|klog|jsonl|ndjson)(\.\d+)?(\.(gz|zst|xz|bz2))?$
  # klogmask uses every core itself.
  require_serial: true

- id: klogmask-fix
  name: klogmask fix
  description: Replace real addresses, host names and credentials in logs and fixtures
  entry: klogmask check --fix
  args: [--]
  language: rust
  files: *logs-and-fixtures
  require_serial: true
