{{- define "lairkeep.clusterSpec" -}}
instances: {{ .instances }}
storage:
  size: {{ .size }}
  {{- with .storageClass }}
  storageClass: {{ quote . }}
  {{- end }}
primaryUpdateMethod: switchover
postgresql:
  # No commit is acknowledged before a standby has it, and no standby that may lack one is promoted.
  synchronous: {method: any, number: 1, dataDurability: required, failoverQuorum: true}
  parameters:
    max_connections: "300"
{{- end }}

{{- define "lairkeep.bootstrapMethod" -}}
{{ pick (. | default dict) "recovery" "pg_basebackup" | keys | first | default "initdb" }}
{{- end }}

{{- with .Values.cloudNativePG }}
{{- if .enabled }}
{{- $spec := mergeOverwrite (include "lairkeep.clusterSpec" . | fromYaml) (.spec | default dict) }}
{{- /* A Cluster that exists keeps its image and its database: with others it would not open or not serve its data. */}}
{{- $name := print (include "lairkeep.name" $) "-database" }}
{{- $live := (lookup "postgresql.cnpg.io/v1" "Cluster" $.Release.Namespace $name).spec | default dict }}
{{- if not (or $spec.imageName $spec.imageCatalogRef) }}
  {{- $_ := set $spec "imageName" ($live.imageName | default "ghcr.io/cloudnative-pg/postgresql:15.18-system-trixie") }}
{{- end }}
{{- /* However it starts, the operator would otherwise make an empty database "app", and name that in its Secret. */}}
{{- $bootstrap := $spec.bootstrap | default dict }}
{{- $method := include "lairkeep.bootstrapMethod" $bootstrap }}
{{- $before := get ($live.bootstrap | default dict) (include "lairkeep.bootstrapMethod" $live.bootstrap) | default dict }}
{{- $start := merge (get $bootstrap $method | default dict) (pick $before "database" "owner") (dict "database" "lairkeep") }}
{{- $start = merge $start (dict "owner" $start.database) (eq $method "initdb" | ternary (dict "encoding" "UTF8") dict) }}
{{- $_ := set $spec "bootstrap" (set $bootstrap $method $start) }}
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  {{- include "lairkeep.metadata" (list $ "database") | nindent 2 }}
  annotations:
    # Deleting a Cluster deletes its volumes.
    helm.sh/resource-policy: keep
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}
{{- end }}
