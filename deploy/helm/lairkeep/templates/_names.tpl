{{/* A template that is about one component (inventory, combat or migrate) takes (list $ COMPONENT). */}}

{{/* Short enough for every suffix. A name that is cut ends in a hash, so that two releases never share one. */}}
{{- define "lairkeep.name" -}}
{{- $name := contains "lairkeep" .Release.Name | ternary .Release.Name (print .Release.Name "-lairkeep") -}}
{{- if or (gt (len $name) 40) (not (regexMatch "^[a-z][-a-z0-9]*$" $name)) -}}
{{- $name = printf "%s-%s" (regexReplaceAll "^[^a-z]+|[.]" $name "" | trunc 33) (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- .Values.fullnameOverride | default $name -}}
{{- end }}

{{/* Takes (list $ SUFFIX), and gives the full DNS name of that Service. */}}
{{- define "lairkeep.host" -}}
{{- $root := first . -}}
{{ include "lairkeep.name" $root }}-{{ last . }}.{{ $root.Release.Namespace }}.svc.{{ $root.Values.clusterDomain }}
{{- end }}

{{/* The port on a staff member's machine to which the install's notes forward a service's HTTP port. */}}
{{- define "lairkeep.forwardedPort" -}}
{{ get (dict "inventory" 50180 "combat" 50181) (last .) }}
{{- end }}

{{- define "lairkeep.forwardedUrl" -}}
{{ empty (first .).Values.tls.secret | ternary "http" "https" }}://localhost:{{ include "lairkeep.forwardedPort" . }}
{{- end }}

{{- define "lairkeep.selector" -}}
app.kubernetes.io/name: lairkeep
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "lairkeep.labels" -}}
{{- $root := first . -}}
{{ include "lairkeep.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{/* The metadata of an object that is named after its component. It ends with the labels, so more can follow. */}}
{{- define "lairkeep.metadata" -}}
name: {{ include "lairkeep.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "lairkeep.labels" . | nindent 2 }}
{{- end }}
