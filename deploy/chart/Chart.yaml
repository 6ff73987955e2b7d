apiVersion: v2
name: isoline
description: An event-sourced laboratory for evolutionary search
type: application
version: 0.1.0
appVersion: 0.1.0
# For a preStop hook that sleeps without a shell.
kubeVersion: '>=1.30.0-0'
