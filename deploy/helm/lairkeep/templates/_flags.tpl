{{/* The command line of one service, as a YAML list. */}}
{{- define "lairkeep.serveArguments" -}}
{{- $root := first . }}{{ $service := last . }}{{ $values := $root.Values -}}
{{- $own := include "lairkeep.ownFlags" . | fromYaml -}}
{{- $added := (get $values $service).flags | default dict -}}
{{- range $flag, $_ := $added -}}
  {{- if or (hasKey $own $flag) (hasPrefix "database-url" $flag) -}}
    {{- fail (printf "%s.flags.%s: the chart sets that flag from its other values" $service $flag) -}}
  {{- end -}}
{{- end -}}
- serve
- {{ $service }}
{{- range $flags := list $own $added }}
{{- range $flag, $value := $flags }}
{{- /* As JSON, a million is 1000000 and not 1e+06. */}}
- {{ printf "--%s=%s" $flag (kindIs "string" $value | ternary $value (toJson $value)) | quote }}
{{- end }}
{{- end }}
{{- end }}

{{- define "lairkeep.ownFlags" -}}
{{- $root := first . }}{{ $service := last . }}
{{- with $root.Values }}
listen: 0.0.0.0:{{ get .ports $service }}
{{- if .http.enabled }}
http-listen: 0.0.0.0:{{ .ports.http }}
{{- $origins := .http.origins | default list }}
{{- if eq $service "inventory" }}
{{- /* A page that does not itself come from localhost ignores the forwarded address, so the Ingress works too. */}}
console-combat-url: {{ .console.combatUrl | default (include "lairkeep.forwardedUrl" (list $root "combat")) | quote }}
{{- else }}
{{- $origins = append $origins (include "lairkeep.forwardedUrl" (list $root "inventory")) }}
{{- end }}
{{- with $origins }}
http-origins: {{ join "," . | quote }}
{{- end }}
{{- end }}
probe-listen: 0.0.0.0:{{ .ports.probe }}
metrics-listen: 0.0.0.0:{{ .ports.metrics }}
startup-wait: {{ .startupWaitSeconds }}s
drain-delay: {{ .drain.delaySeconds }}s
admin-keys-file: /etc/lairkeep/auth/admin-keys
server-keys-file: /etc/lairkeep/auth/server-keys
{{- if .auth.supportKeys }}
support-keys-file: /etc/lairkeep/auth/support-keys
{{- end }}
{{- if .auth.readOnlyKeys }}
read-only-keys-file: /etc/lairkeep/auth/read-only-keys
{{- end }}
{{- if .auth.players.sharedSecret }}
player-secret-file: /etc/lairkeep/auth/player-secret
{{- end }}
{{- if .auth.players.publicKeys }}
player-public-keys-file: /etc/lairkeep/auth/player-public-keys
{{- end }}
{{- with .auth.players.jwksCaKey }}
player-jwks-ca-file: /etc/lairkeep/auth/{{ . }}
{{- end }}
{{- range $name := list "jwks" "issuer" "audience" "audienceClaim" "idClaim" "realm" "maxLifetime" }}
{{- with get $root.Values.auth.players $name }}
player-{{ kebabcase $name }}: {{ quote . }}
{{- end }}
{{- end }}
{{- if .tls.secret }}
tls-cert-file: /etc/lairkeep/tls/tls.crt
tls-key-file: /etc/lairkeep/tls/tls.key
{{- else }}
{{- /* checks.yaml keeps this inside the cluster, unless a service says otherwise. */}}
plaintext: true
{{- end }}

{{- if and (eq $service "inventory") .database.directUrlKey }}
direct-database-url-file: /etc/lairkeep/database/{{ .database.directUrlKey }}
{{- end }}

{{- if eq $service "combat" }}
advertise-address: $(POD_IP):{{ .ports.combat }}
inventory-address: dns:///{{ include "lairkeep.host" (list $root "inventory-headless") }}:{{ .ports.inventory }}
inventory-key-file: /etc/lairkeep/auth/combat-key
{{- if .tls.secret }}
inventory-tls: true
peer-tls-name: {{ include "lairkeep.host" (list $root "combat") }}
{{- with .tls.caKey }}
tls-ca-file: /etc/lairkeep/tls/{{ . }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
