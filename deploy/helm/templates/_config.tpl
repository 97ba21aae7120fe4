{{/* Named after its source, so that reordering accounts can never hand one the key of another. */}}
{{- define "kogut.keyVariable" -}}
KOGUT_KEY_{{ printf "%s/%s" .name .key | sha256sum | trunc 16 | upper }}
{{- end }}

{{/* JSON's strings and lists are TOML's too. */}}
{{- define "kogut.literal" -}}
{{ toJson . | replace "${" "$${" }}
{{- end }}

{{- define "kogut.toml" -}}
{{ .Values.config }}
{{- range .Values.serviceAccounts }}

[[auth.service_account]]
name = {{ include "kogut.literal" .name }}
role = {{ include "kogut.literal" (lower .role) }}
{{- with .projects }}
projects = {{ include "kogut.literal" . }}
{{- end }}
{{- range .apiKeys }}
[[auth.service_account.api_keys]]
key = "${ {{- include "kogut.keyVariable" .keySecret -}} }"
{{- with .description }}
description = {{ include "kogut.literal" . }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
