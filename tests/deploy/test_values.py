"""What the chart renders, and which values it refuses."""
import re
import unittest

import yaml

from chart import CHART, LEAST, MOST, Object, helm, named, of_kind, render, selects
from processes import run

REFUSED = {
    "image.repository=": "set image.repository",
    "image.repository=lairkeep:1": "move that to image.tag",
    "auth.secret=": "set auth.secret",
    "database.secret=": "set database.secret",
    "cloudNativePG.enabled=true": "unset database.secret",
    "cloudNativePG.instances=1": "instances",
    "drain.delaySeconds=11": "drain.graceSeconds must be at least 36",
    "ports.probe=9090": "must differ",
    "ports.combat=443": "combat",
    "combat.autoscaling.minReplicas=9": "combat.autoscaling.minReplicas is above maxReplicas",
    "combat.flags.listen=here": "combat.flags.listen: the chart sets that flag",
    "inventory.flags.database-url=there": "inventory.flags.database-url: the chart sets that flag",
    "inventory.disruptionBudget.maxUnavailable=0": "maxUnavailable",
    "pods.user=0": "user",
    "auth.players.publicKeys=true,auth.players.audience=lair": "needs auth.players.issuer and auth.players.audience",
    "auth.players.jwks=https://login": "auth.players.jwks needs auth.players.issuer",
    "auth.players.jwks=login/keys": "jwks",
    "auth.players.jwks=http://login,tls.secret=tls": "use https://, or set inventory.flags.plaintext",
    "auth.players.audienceClaim=client_id": "needs auth.players.audience",
    "http.enabled=true,ports.http=9090": "ports.http must differ",
    "http.enabled=true,http.origins={https://game/}": "origins",
    "http.origins={https://game}": "needs http.enabled",
    "console.combatUrl=https://combat": "the console needs http.enabled",
    "http.enabled=true,console.combatUrl=https://combat/path": "combatUrl",
    "http.enabled=true,console.ingress.enabled=true": "(?s)set console.ingress.host.*as plain text",
}
# Those of the default values' maps whose keys are the user's, or Kubernetes'.
OPEN_MAPS = {"flags", "requests", "limits", "labels", "annotations", "nodeSelector", "affinity", "spec"}


def with_typos(values: Object) -> Object:
    inner = {key: with_typos(value) for key, value in values.items() if isinstance(value, dict) and key not in OPEN_MAPS}
    return inner | {"typo": 1024}


def allows(rules: list[Object], side: str, labels: Object, port: int) -> bool:
    """Whether a NetworkPolicy's rules let through a pod of its own namespace."""
    return any(
        port in [each["port"] for each in rule["ports"]] and
        (side not in rule or any(selects(peer.get("podSelector", {}).get("matchLabels", {}), labels) for peer in rule[side]))
        for rule in rules)


def cluster_spec(spec: Object) -> Object:
    (cluster,) = of_kind(render(LEAST | {"database": {}, "cloudNativePG": {"enabled": True, "spec": spec}}), "Cluster")
    return dict(cluster["spec"])


class ValuesTest(unittest.TestCase):
    def test_lints(self) -> None:
        for values in (LEAST, MOST):
            result = helm("lint", "--strict", values=values)
            self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)

    def test_refuses_bad_values_by_name(self) -> None:
        for setting, message in REFUSED.items():
            with self.subTest(setting), self.assertRaisesRegex(ValueError, message):
                render(LEAST, f"--set={setting}")

    def test_refuses_an_unknown_key_at_every_depth(self) -> None:
        typos = with_typos(yaml.safe_load((CHART / "values.yaml").read_text()))
        complaints = [line for line in helm("template", values=typos).stderr.splitlines() if "invalid propertyName 'typo'" in line
                      or "'typo' not allowed" in line or "typo is not allowed" in line]
        self.assertEqual(len(complaints), str(typos).count("typo"))

    def test_any_release_name_gives_valid_and_distinct_names(self) -> None:
        seen: set[str] = set()
        for release in ("lairkeep", "7.seas", "x" * 53, "x" * 52 + "y"):
            names = {each["metadata"]["name"] for each in render(MOST, release=release)}
            for name in names:
                self.assertRegex(name, "^[a-z][-a-z0-9]{0,62}$")
            self.assertFalse(names & seen)
            seen |= names

    def test_a_changed_migration_is_a_new_job(self) -> None:
        first, second = (of_kind(render(LEAST, f"--set=image.tag={tag}"), "Job")[0] for tag in ("v1", "v2"))
        self.assertNotEqual(first["metadata"]["name"], second["metadata"]["name"])

    def test_an_autoscaler_owns_the_replica_count(self) -> None:
        objects = render(MOST)
        (scaler,) = of_kind(objects, "HorizontalPodAutoscaler")
        self.assertNotIn("replicas", named(objects, "Deployment", scaler["spec"]["scaleTargetRef"]["name"])["spec"])
        self.assertEqual(named(objects, "Deployment", "game-lairkeep-combat")["spec"]["replicas"], 2)

    def test_pods_get_no_service_links_and_their_files_can_rotate(self) -> None:
        for workload in of_kind(render(MOST), "Deployment", "Job"):
            pod = workload["spec"]["template"]["spec"]
            self.assertIs(pod["enableServiceLinks"], False)
            self.assertNotIn("subPath", str(pod))

    def test_network_policies_let_through_only_the_calls_that_are_made(self) -> None:
        objects = render(MOST)
        labels = {each["metadata"]["labels"]["app.kubernetes.io/component"]: each["spec"]["template"]["metadata"]["labels"]
                  for each in of_kind(objects, "Deployment", "Job")} | {"game": {"role": "game-server"}, "stranger": {}}

        def passes(pod: str, direction: str, side: str, other: str, port: int) -> bool:
            policies = [each["spec"] for each in of_kind(objects, "NetworkPolicy")
                        if selects(each["spec"]["podSelector"]["matchLabels"], labels[pod])]
            return not policies or any(allows(policy.get(direction, []), side, labels[other], port) for policy in policies)

        reached = {(caller, callee) for caller in labels for callee, port in (("inventory", 50051), ("combat", 50052))
                   if passes(caller, "egress", "to", callee, port) and passes(callee, "ingress", "from", caller, port)}
        self.assertEqual(reached, {(caller, callee) for caller in ("game", "combat") for callee in ("inventory", "combat")})
        for callee in ("inventory", "combat"):
            self.assertTrue(passes(callee, "ingress", "from", "game", 8080))
            self.assertFalse(passes(callee, "ingress", "from", "stranger", 8080))
        for pod in ("inventory", "combat", "migrate"):
            self.assertTrue(passes(pod, "egress", "to", "stranger", 5432) and passes(pod, "egress", "to", "stranger", 53))

    def test_the_services_alone_reach_the_jwks(self) -> None:
        def added_rules(address: str, given: list[Object]) -> list[list[Object]]:
            players = {"jwks": address, "issuer": "login", "audience": "lair"}
            objects = render(LEAST | {"auth": {"secret": "keys", "players": players}, "networkPolicy": {"jwks": given}})
            return [[rule for rule in after["spec"]["egress"] if rule not in before["spec"]["egress"]]
                    for before, after in zip(without, of_kind(objects, "NetworkPolicy"))]

        without = of_kind(render(LEAST), "NetworkPolicy")
        for address, port in (("https://login/a@b:1", 443), ("http://login", 80), ("https://[::1]:8443/keys", 8443)):
            rules: list[Object] = [{"ports": [{"port": port}]}]
            self.assertEqual(added_rules(address, []), [rules, rules, []])
        rules = [{"ports": [{"port": 8443}], "to": [{"podSelector": {"matchLabels": {"app": "login"}}}]}]
        self.assertEqual(added_rules("https://login", rules), [rules, rules, []])

    def test_the_http_port_is_open_only_if_asked_for(self) -> None:
        self.assertNotRegex(str(render(LEAST)), r"\b8080\b")
        for values, protocol in ((LEAST | {"http": {"enabled": True}}, "http"), (MOST, "https")):
            for service in of_kind(render(values), "Service"):
                self.assertIn({"name": "http", "port": 8080, "targetPort": "http", "appProtocol": protocol},
                              service["spec"]["ports"])

    def test_the_ingress_sends_combats_calls_to_combat_and_the_rest_to_inventory(self) -> None:
        self.assertEqual(of_kind(render(LEAST | {"http": {"enabled": True}}), "Ingress"), [])
        objects = render(MOST)
        (ingress,) = (each["spec"] for each in of_kind(objects, "Ingress"))
        (rule,) = ingress["rules"]
        self.assertEqual(ingress["tls"], [{"hosts": [rule["host"]], "secretName": "console-tls"}])
        backends = {path["path"]: path["backend"]["service"] for path in rule["http"]["paths"]}
        self.assertEqual({path: backend["name"] for path, backend in backends.items()},
                         {"/lairkeep.combat.v1.CombatService": "game-lairkeep-combat", "/": "game-lairkeep-inventory"})
        for backend in backends.values():
            ports = named(objects, "Service", backend["name"])["spec"]["ports"]
            self.assertIn(backend["port"]["name"], [port["name"] for port in ports])

    def test_its_own_database_is_synchronous_and_kept(self) -> None:
        objects = render(LEAST | {"database": {}, "cloudNativePG": {
            "enabled": True, "spec": {"postgresql": {"parameters": {"shared_buffers": "2GB"}}}}})
        cluster = named(objects, "Cluster", "game-lairkeep-database")
        self.assertEqual(cluster["metadata"]["annotations"]["helm.sh/resource-policy"], "keep")
        self.assertEqual(cluster["spec"]["postgresql"]["synchronous"]["dataDurability"], "required")
        self.assertEqual(cluster["spec"]["postgresql"]["parameters"]["shared_buffers"], "2GB")
        for workload in of_kind(objects, "Deployment", "Job"):
            pod = workload["spec"]["template"]["spec"]
            self.assertEqual(pod["volumes"][0]["secret"]["secretName"], "game-lairkeep-database-app")
            self.assertEqual(pod["containers"][0]["env"][0]["value"], "/etc/lairkeep/database/uri")

    def test_F_L4_plain_text_leaves_the_cluster_only_if_asked_for(self) -> None:
        for service, kind in (("inventory", "LoadBalancer"), ("combat", "NodePort")):
            exposed = f"--set={service}.service.type={kind}"
            with self.assertRaisesRegex(ValueError, f"set tls.secret, or {service}.service.plaintext"):
                render(LEAST, exposed)
            for way, is_plain in ((f"--set={service}.service.plaintext=true", True), ("--set=tls.secret=tls", False)):
                objects = render(LEAST, exposed, way)
                self.assertEqual(named(objects, "Service", f"game-lairkeep-{service}")["spec"]["type"], kind)
                self.assertEqual("--plaintext=true" in str(named(objects, "Deployment", f"game-lairkeep-{service}")), is_plain)

    def test_F_D15_every_bootstrap_names_the_database(self) -> None:
        ours = {"database": "lairkeep", "owner": "lairkeep"}
        self.assertEqual(cluster_spec({})["bootstrap"], {"initdb": ours | {"encoding": "UTF8"}})
        for method, given, added in (("recovery", {"source": "old"}, ours), ("pg_basebackup", {"source": "old"}, ours),
                                     ("initdb", {"dataChecksums": True}, ours | {"encoding": "UTF8"}),
                                     ("recovery", {"source": "old", "database": "app"}, {"owner": "app"})):
            self.assertEqual(cluster_spec({"bootstrap": {method: given}})["bootstrap"], {method: given | added})

    def test_F_Deploying_postgres_is_pinned_to_a_version_that_pg_dump_reads(self) -> None:
        (pinned,) = re.findall(r":(\d+)\.\d+-", cluster_spec({})["imageName"])
        self.assertLessEqual(int(pinned), int(re.findall(r"\d+", run("pg_dump", "--version"))[0]))
        self.assertEqual(cluster_spec({"imageName": "mine:17"})["imageName"], "mine:17")
        self.assertNotIn("imageName", cluster_spec({"imageCatalogRef": {"name": "all", "major": 17}}))

    def test_F_Deploying_pods_reach_the_dns_of_openshift(self) -> None:
        policies = of_kind(render(LEAST), "NetworkPolicy")
        self.assertEqual(len(policies), 3)
        for policy in policies:
            (rule,) = (each for each in policy["spec"]["egress"] if {"port": 5353, "protocol": "UDP"} in each["ports"])
            self.assertIn({"port": 5353, "protocol": "TCP"}, rule["ports"])
            (peer,) = rule["to"]
            self.assertEqual(peer, {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "openshift-dns"}}})
