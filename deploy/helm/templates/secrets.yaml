{{- if .Values.generateSecrets }}
{{- $wanted := dict (include "kogut.secretName" .) (list .Values.secret.key) }}
{{- range .Values.serviceAccounts }}
  {{- range .apiKeys }}
    {{- $_ := set $wanted .keySecret.name (append (get $wanted .keySecret.name | default list) .keySecret.key) }}
  {{- end }}
{{- end }}

{{- range $name, $keys := $wanted }}
  {{- $found := lookup "v1" "Secret" $.Release.Namespace $name }}
  {{- $data := $found.data | default dict }}
  {{- $isOurs := or (not $found) (eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $found) $.Release.Name) }}
  {{- range $key := $keys }}
    {{- if not (get $data $key) }}
      {{- if not $isOurs }}
        {{- fail (printf "the Secret %s exists without the key %s; add the key, or name another Secret" $name $key) }}
      {{- end }}
      {{- $_ := set $data $key (printf "kg_%s" (randAlphaNum 48) | b64enc) }}
    {{- end }}
  {{- end }}
  {{- if $isOurs }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ quote $name }}
  labels: {{- include "kogut.labels" $ | nindent 4 }}
  annotations:
    # The database outlives the release, and is of little use without these.
    helm.sh/resource-policy: keep
data: {{- toYaml $data | nindent 2 }}
  {{- end }}
{{- end }}
{{- end }}
