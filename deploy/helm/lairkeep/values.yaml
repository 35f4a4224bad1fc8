# docs/deploying.md explains these. Required: image.repository, auth.secret, and database.secret or cloudNativePG.enabled.

# Starts the name of every object. Empty: the release's name, with "-lairkeep" added unless it has that word.
fullnameOverride: ""
clusterDomain: cluster.local

image:
  # Where you pushed the image of deploy/Dockerfile.
  repository: ""
  # Empty: the chart's appVersion.
  tag: ""
  # sha256:..., used in place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

database:
  # An existing Secret. All of it is mounted at /etc/lairkeep/database, so the URL can name an sslrootcert there.
  secret: ""
  urlKey: url
  # If the URL goes through a pooler: the entry with one that does not. Inventory listens for changes on it.
  directUrlKey: ""

# Makes a database in this release instead. It needs the CloudNativePG operator, and outlives `helm uninstall`.
cloudNativePG:
  enabled: false
  # Each commit waits for one standby, so with 2 instances the loss of either stops all writes.
  instances: 3
  size: 20Gi
  storageClass: ""
  # Merged over the Cluster's spec: resources, imageName, plugins, postgresql.parameters and so on.
  # A new Cluster runs PostgreSQL 15, and however it is bootstrapped its database and owner are "lairkeep".
  spec: {}

auth:
  # An existing Secret with the entries admin-keys, server-keys and combat-key. Combat calls Inventory with the last,
  # so it must also be one of the server keys.
  secret: ""
  # Accept the keys of staff, by the Secret's entries support-keys and read-only-keys.
  supportKeys: false
  readOnlyKeys: false
  players:
    # Accept HS256 tokens, by the Secret's entry player-secret.
    sharedSecret: false
    # Accept RS256 and ES256 tokens, by the Secret's entry player-public-keys.
    publicKeys: false
    # Accept RS256 and ES256 tokens, by the keys that a login provider publishes at this address. See docs/logins.md.
    jwks: ""
    # The Secret's entry with the authority to trust for that address. Empty: the public authorities.
    jwksCaKey: ""
    # The `iss` and the `aud` that a token must have. publicKeys and jwks need both.
    issuer: ""
    audience: ""
    # The claims with the audience and the player's id. Empty: `aud` and `sub`.
    audienceClaim: ""
    idClaim: ""
    # The realm of a token that names none. Empty: such a token is refused.
    realm: ""
    # The longest that a token may last. Empty: 1d.
    maxLifetime: ""

tls:
  # An existing Secret with tls.crt and tls.key. Empty: both services speak plaintext, inside the cluster.
  secret: ""
  # Its entry with the authority that Combat trusts. Empty: the public authorities.
  caKey: ca.crt

# Serves calls over HTTP, and watches over WebSocket, on ports.http. They have the same keys, TLS and network policy as gRPC.
http:
  enabled: false
  # The sites whose pages may call, such as https://game.example.com. Callers that are not browsers need none.
  origins: []

# The console needs http.enabled. Without anything more, it works through `kubectl port-forward`. See docs/console.md.
console:
  # Where a browser reaches Combat's HTTP port, if each service has an address of its own. Then add Inventory's to http.origins.
  combatUrl: ""
  # Puts both services' HTTP ports at one host. If networkPolicy.clients is set, add the ingress controller to it.
  ingress:
    enabled: false
    host: ""
    className: ""
    annotations: {}
    # Combat's path has dots in it. A controller that refuses those needs ImplementationSpecific.
    pathType: Prefix
    # An existing Secret with the host's certificate. If something else encrypts the calls, set plaintext instead.
    tlsSecret: ""
    plaintext: false

ports:
  inventory: 50051
  combat: 50052
  http: 8080
  probe: 8086
  metrics: 9090

# How long a new pod waits for the database and its schema before it is restarted.
startupWaitSeconds: 300

drain:
  # How long a stopping pod goes on serving, while callers learn that it is leaving.
  delaySeconds: 5
  # When it is killed. Handing fights over and finishing calls can take 20 s after the delay.
  graceSeconds: 35

migration:
  enabled: true
  # Adds the default items and bosses, and never overwrites one that you changed.
  defaultContent: false
  resources:
    requests: {cpu: 100m, memory: 64Mi}
    limits: {memory: 256Mi}

inventory:
  replicas: 2
  # More flags of `lairkeep serve inventory`, without their dashes. For example: {write-workers: 4, log-calls: true}
  flags:
    # Callers then reconnect, and so find new replicas.
    max-connection-age: 10m
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 2Gi}
  # Replaces `replicas`. It needs the cluster's metrics API.
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 8, cpuPercent: 70}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  # A NodePort or a LoadBalancer needs tls.secret. If something else encrypts the calls, set plaintext instead.
  service: {type: ClusterIP, plaintext: false, annotations: {}}

# As for Inventory. It has no CPU limit, because throttling makes ticks late.
combat:
  replicas: 2
  flags:
    max-connection-age: 10m
  resources:
    requests: {cpu: "1", memory: 512Mi}
    limits: {memory: 2Gi}
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 8, cpuPercent: 60}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  service: {type: ClusterIP, plaintext: false, annotations: {}}

# For every pod.
pods:
  labels: {}
  annotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  # A service's replicas prefer to differ in these node labels.
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
  # The user and group. Null leaves them to a platform that assigns its own.
  user: 65532

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may call the services. Empty: anyone.
  clients: []
  # Peers that may read the metrics. Empty: anyone.
  scrapers:
    - namespaceSelector: {}
  # Egress rules that reach the database.
  database:
    - ports: [{port: 5432}, {port: 6432}]
  # Egress rules that reach auth.players.jwks. Empty: that address's port, on any host, since a policy cannot name a host.
  jwks: []

monitoring:
  # These two need the Prometheus operator. Give them the labels that your Prometheus selects.
  serviceMonitor: {enabled: false, labels: {}, interval: 15s}
  rules: {enabled: false, labels: {}}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: {enabled: false, labels: {grafana_dashboard: "1"}}
