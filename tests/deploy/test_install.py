"""Installs the chart into a real API server, in namespaces that enforce and warn on the `restricted` level."""
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from api_server import ApiServer, api_server
from chart import LEAST, MOST, Object, helm


class InstallTest(unittest.TestCase):
    server: ApiServer

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(api_server(Path(cls.enterClassContext(tempfile.TemporaryDirectory()))))

    def setUp(self) -> None:
        self.namespace = self._testMethodName.lower().replace("_", "-")[:50].strip("-")
        self.here = f"--namespace={self.namespace}"
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        self.quietly(self.server.create(
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace, "labels": labels}}))

    def quietly(self, result: subprocess.CompletedProcess[str]) -> str:
        """Warnings go to standard error, so any of them fails the test."""
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def install(self, values: Object, *arguments: str) -> subprocess.CompletedProcess[str]:
        return helm("install", self.server.flag, self.here, *arguments, "game", values=values)

    def upgrade(self, values: Object) -> subprocess.CompletedProcess[str]:
        return helm("upgrade", self.server.flag, self.here, "game", values=values)

    def stored(self, kinds: str) -> list[Object]:
        return list(json.loads(self.quietly(self.server.kubectl("get", self.here, kinds, "--output=json")))["items"])

    def admit_pod(self, workload: Object) -> subprocess.CompletedProcess[str]:
        """Does what a controller would. The level is enforced only on pods."""
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "pod"}, "spec": workload["spec"]["template"]["spec"]}
        return self.server.create(pod, self.here, "--dry-run=server")

    def expect_admitted_pods(self) -> None:
        workloads = self.stored("deployments,jobs")
        self.assertEqual(len(workloads), 3)
        for workload in workloads:
            self.quietly(self.admit_pod(workload))

    def test_installs_and_upgrades_without_a_warning(self) -> None:
        self.assertIn("TLS is off", self.quietly(self.install(LEAST)))
        self.expect_admitted_pods()
        notes = self.quietly(self.upgrade(MOST))
        for words in ("The certificate must be valid for", "https://console.example.com/console",
                      "https://localhost:50180/console", "port-forward service/game-lairkeep-combat 50181:8080"):
            self.assertIn(words, notes)
        self.assertEqual(len(self.stored("ingresses")), 1)
        self.expect_admitted_pods()
        (job,) = self.stored("jobs")
        self.assertRegex(job["metadata"]["name"], "^game-lairkeep-migrate-2-")

    def test_a_bad_pod_would_be_caught(self) -> None:
        # The schema would refuse the root user before the API server saw it.
        result = self.install(LEAST, "--skip-schema-validation", "--set-string=pods.user=0")
        self.assertIn('would violate PodSecurity \\"restricted:latest\\": runAsUser=0', result.stderr)
        refusal = self.admit_pod(self.stored("deployments")[0])
        self.assertNotEqual(refusal.returncode, 0)
        self.assertIn('violates PodSecurity "restricted:latest"', refusal.stderr)

    def test_says_what_a_secret_lacks(self) -> None:
        def put_keys(entries: Object) -> None:
            secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "keys"}, "stringData": entries}
            self.quietly(self.server.kubectl("apply", self.here, "--filename=-", stdin=json.dumps(secret)))

        put_keys({"server-keys": "first,second-and-more\n", "combat-key": "second\n"})
        message = self.install(LEAST).stderr
        self.assertIn("the Secret keys has no entry admin-keys", message)
        self.assertIn("combat-key must also be one of server-keys", message)
        put_keys({"admin-keys": "admin", "server-keys": "second = first\n", "combat-key": "second\n"})
        message = self.install(LEAST, "--set=auth.supportKeys=true,auth.readOnlyKeys=true").stderr
        for words in ("must also be one of server-keys", "has no entry support-keys", "has no entry read-only-keys"):
            self.assertIn(words, message)
        put_keys({"admin-keys": "admin", "server-keys": "first=,combat =second==\r\n", "combat-key": "second==\n"})
        self.quietly(self.install(LEAST))

    def test_F_D15_a_cluster_that_exists_keeps_its_image_and_database(self) -> None:
        schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
        name = "clusters.postgresql.cnpg.io"
        self.quietly(self.server.create({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": name},
            "spec": {"group": "postgresql.cnpg.io", "scope": "Namespaced", "names": {"kind": "Cluster", "plural": "clusters"},
                     "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}]}}))
        self.quietly(self.server.kubectl("wait", "--for=condition=Established", f"crd/{name}"))
        values = LEAST | {"database": {}, "cloudNativePG": {"enabled": True}}
        # What the operator fills in when a Cluster names neither.
        defaults = {"imageName": "postgresql:18.6", "bootstrap": {"initdb": {"database": "app", "owner": "app"}}}
        self.quietly(self.install(values | {"cloudNativePG": {"enabled": True, "spec": defaults}}))
        self.quietly(self.upgrade(values))
        (cluster,) = self.stored(name)
        self.assertEqual(cluster["spec"]["imageName"], "postgresql:18.6")
        self.assertEqual(cluster["spec"]["bootstrap"], {"initdb": {"database": "app", "owner": "app", "encoding": "UTF8"}})
