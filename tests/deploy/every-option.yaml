image: {repository: lairkeep, tag: "1.0", pullSecrets: [pull]}
database: {secret: database, directUrlKey: direct-url}
auth:
  secret: keys
  supportKeys: true
  readOnlyKeys: true
  players:
    sharedSecret: true
    publicKeys: true
    jwks: https://127.0.0.1:8443/jwks
    jwksCaKey: login.crt
    issuer: login
    audience: lair
    audienceClaim: client_id
    idClaim: uid
    realm: default
    maxLifetime: 7d
http: {enabled: true, origins: ["https://game.example.com", "http://localhost:8000"]}
console:
  ingress: {enabled: true, host: console.example.com, className: internal, tlsSecret: console-tls, annotations: {example: "1"}}
tls: {secret: tls}
drain: {delaySeconds: 1}
migration: {defaultContent: true}
inventory:
  flags: {max-watches: 1000000, log-calls: true}
  autoscaling: {enabled: true}
  service: {type: LoadBalancer, annotations: {example: "1"}}
combat:
  flags: {max-fights: 123}
  disruptionBudget: {maxUnavailable: 25%}
pods:
  labels: {team: backend}
  annotations: {example: "1"}
  nodeSelector: {pool: games}
  tolerations: [{key: games, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: fast, operator: Exists}]}]
  priorityClassName: system-cluster-critical
networkPolicy:
  clients: [{podSelector: {matchLabels: {role: game-server}}}]
monitoring:
  dashboard: {enabled: true}
