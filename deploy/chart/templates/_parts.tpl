{{/*
Every workload of the release, by id. A part is its component's entry in topology.yaml, with its
names, its address, and its values laid over the defaults. The other templates range over these.
*/}}
{{- define "isoline.parts" -}}
{{- $parts := dict }}
{{- $topology := .Files.Get "topology.yaml" | fromYaml }}
{{- $own := dict "strategy" .Values.strategies "evaluator" .Values.evaluators }}
{{- range $name, $_ := .Values.strategies }}
  {{- if and $_ (get $.Values.evaluators $name) }}
    {{- fail (printf "%s is both a strategy and an evaluator. They share one registry, so rename one." $name) }}
  {{- end }}
{{- end }}
{{- range $component, $entry := $topology }}
  {{- $isOwn := hasKey $own $component }}
  {{- $members := ternary (get $own $component) (dict $component (get $.Values $component)) $isOwn }}
  {{- range $name, $given := $members }}
    {{- $values := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy ($given | default dict)) }}
    {{- $isAway := or
          (and $isOwn (not $given))
          (not (dig "enabled" true $values))
          (dig "external" "secret" "" $values) }}
    {{- if not $isAway }}
      {{- $id := ternary (printf "%s-%s" $component $name) $name $isOwn }}
      {{- $_ := set $parts $id (merge (dict
            "id" $id
            "name" $name
            "component" $component
            "fullName" (printf "%s-%s" (include "isoline.prefix" $) $id)
            "address" (printf "%s:%v" (include "isoline.host" (list $ $id)) $entry.port)
            "isDeployed" (or $isOwn (and (has $entry.runs (list "service" "dashboard")) (not $.Values.maintenance)))
            "values" $values) $entry) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toJson $parts }}
{{- end }}

{{/* Takes the root and a template's name, and renders that for each part, given the root and its fellows. */}}
{{- define "isoline.eachPart" -}}
{{- $parts := include "isoline.parts" (first .) | fromJson }}
{{- range $parts }}
{{- with include (last $) (merge (dict "root" (first $) "parts" $parts) .) | trim }}
---
{{ . }}
{{- end }}
{{- end }}
{{- end }}
