{{- with .Values.console.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "lairkeep.metadata" (list $ "console") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - hosts: [{{ quote .host }}]
      secretName: {{ quote .tlsSecret }}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        # The page and the WebSocket are Inventory's. The console only makes unary calls to Combat.
        paths:
          - path: /lairkeep.combat.v1.CombatService
            pathType: {{ .pathType }}
            backend:
              service: {name: {{ include "lairkeep.name" $ }}-combat, port: {name: http}}
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "lairkeep.name" $ }}-inventory, port: {name: http}}
{{- end }}
{{- end }}
