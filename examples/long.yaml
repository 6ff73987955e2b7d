# yaml-language-server: $schema=../spec.schema.json
# Goes on for half a minute, which leaves time to watch, swap and pause it from another terminal.
problem: { kind: nkp, n: 500, k: 12, p: 0.99 }
population: 500
selection: { strategy: extrema }
stop: { seconds: 30 }
