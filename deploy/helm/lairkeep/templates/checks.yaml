{{- /* Renders nothing. It refuses what the schema cannot, with a message that says what to set. */ -}}
{{- $problems := list }}
{{- with .Values }}

{{- if not .image.repository }}
  {{- $problems = append $problems "set image.repository to where you pushed the image of deploy/Dockerfile" }}
{{- else if regexMatch ":[^/]*$" .image.repository }}
  {{- $problems = append $problems "image.repository ends in a tag; move that to image.tag" }}
{{- end }}
{{- if not .auth.secret }}
  {{- $problems = append $problems "set auth.secret to a Secret with the entries admin-keys, server-keys and combat-key" }}
{{- end }}
{{- range $keys := list "publicKeys" "jwks" }}
  {{- if and (get $.Values.auth.players $keys) (not (and $.Values.auth.players.issuer $.Values.auth.players.audience)) }}
    {{- $problems = append $problems (printf "auth.players.%s needs auth.players.issuer and auth.players.audience, since a provider may sign other games' tokens with the same key" $keys) }}
  {{- end }}
{{- end }}
{{- if and .auth.players.audienceClaim (not .auth.players.audience) }}
  {{- $problems = append $problems "auth.players.audienceClaim needs auth.players.audience" }}
{{- end }}
{{- if and .http.origins (not .http.enabled) }}
  {{- $problems = append $problems "http.origins needs http.enabled" }}
{{- end }}
{{- if and (or .console.ingress.enabled .console.combatUrl) (not .http.enabled) }}
  {{- $problems = append $problems "the console needs http.enabled" }}
{{- end }}
{{- if .console.ingress.enabled }}
  {{- if not .console.ingress.host }}
    {{- $problems = append $problems "set console.ingress.host to the name at which staff open the console" }}
  {{- end }}
  {{- if not (or .console.ingress.tlsSecret .console.ingress.plaintext) }}
    {{- $problems = append $problems "console.ingress would carry keys outside the cluster as plain text; set console.ingress.tlsSecret, or console.ingress.plaintext if something else encrypts them" }}
  {{- end }}
{{- end }}
{{- if not (or .database.secret .cloudNativePG.enabled) }}
  {{- $problems = append $problems "set database.secret to a Secret with the database's URL, or set cloudNativePG.enabled" }}
{{- else if and .cloudNativePG.enabled (or .database.secret .database.directUrlKey) }}
  {{- $problems = append $problems "cloudNativePG.enabled makes its own database; unset database.secret and database.directUrlKey" }}
{{- end }}
{{- $leastGrace := add .drain.delaySeconds 25 }}
{{- if lt (int64 .drain.graceSeconds) $leastGrace }}
  {{- $problems = append $problems (printf "drain.graceSeconds must be at least %d, or a pod could be killed while it drains" $leastGrace) }}
{{- end }}
{{- range $service := list "inventory" "combat" }}
  {{- if ne 3 (pick $.Values.ports $service "probe" "metrics" | values | toStrings | uniq | len) }}
    {{- $problems = append $problems (printf "ports.%s, ports.probe and ports.metrics must differ" $service) }}
  {{- end }}
  {{- if and $.Values.http.enabled (has (toString $.Values.ports.http) (pick $.Values.ports $service "probe" "metrics" | values | toStrings)) }}
    {{- $problems = append $problems (printf "ports.http must differ from ports.%s, ports.probe and ports.metrics" $service) }}
  {{- end }}
  {{- if and (hasPrefix "http://" (toString $.Values.auth.players.jwks)) $.Values.tls.secret (not (get ((get $.Values $service).flags | default dict) "plaintext")) }}
    {{- $problems = append $problems (printf "auth.players.jwks would bring keys as plain text; use https://, or set %s.flags.plaintext on a network that you trust" $service) }}
  {{- end }}
  {{- $exposure := (get $.Values $service).service }}
  {{- if and (ne $exposure.type "ClusterIP") (not $.Values.tls.secret) (not $exposure.plaintext) }}
    {{- $problems = append $problems (printf "%s.service.type %s would carry keys and tokens outside the cluster as plain text; set tls.secret, or %s.service.plaintext if something else encrypts them" $service $exposure.type $service) }}
  {{- end }}
  {{- $scaling := (get $.Values $service).autoscaling }}
  {{- if gt (int $scaling.minReplicas) (int $scaling.maxReplicas) }}
    {{- $problems = append $problems (printf "%s.autoscaling.minReplicas is above maxReplicas" $service) }}
  {{- end }}
{{- end }}

{{- /* A Secret that cannot be seen is let pass: it may be made later, and `helm template` sees none. */}}
{{- $auth := list "admin-keys" "server-keys" "combat-key" (and .auth.supportKeys "support-keys") (and .auth.readOnlyKeys "read-only-keys") (and .auth.players.sharedSecret "player-secret") (and .auth.players.publicKeys "player-public-keys") .auth.players.jwksCaKey }}
{{- $database := list .database.urlKey .database.directUrlKey }}
{{- $tls := list "tls.crt" "tls.key" .tls.caKey }}
{{- range $need := list (list .auth.secret $auth) (list .database.secret $database) (list .tls.secret $tls) }}
  {{- with $secret := and (first $need) (lookup "v1" "Secret" $.Release.Namespace (first $need)) }}
    {{- $data := $secret.data | default dict }}
    {{- range $entry := compact (last $need) }}
      {{- if not (hasKey $data $entry) }}
        {{- $problems = append $problems (printf "the Secret %s has no entry %s" (first $need) $entry) }}
      {{- else if eq $entry "combat-key" }}
        {{- /* As the services read them: a key may itself hold "=", so only a space tells that there is a name. */}}
        {{- $keys := list }}
        {{- range $line := regexSplit "[,\\r\\n]" (get $data "server-keys" | b64dec) -1 }}
          {{- $keys = append $keys (regexMatch "\\s" (trim $line) | ternary (regexReplaceAll "^[^=]*=" $line "") $line | trim) }}
        {{- end }}
        {{- if not (has (get $data $entry | b64dec | trim) (compact $keys)) }}
          {{- $problems = append $problems (printf "in the Secret %s, combat-key must also be one of server-keys, without its name" (first $need)) }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- end }}
{{- with $problems }}{{ fail (print "\n- " (join "\n- " .)) }}{{ end }}
