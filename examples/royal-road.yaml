# yaml-language-server: $schema=../spec.schema.json
# Only a complete block scores, so the search crosses a plateau before each step.
problem: { kind: royal-road, blocks: 8, size: 8 }
selection: { strategy: extrema }
