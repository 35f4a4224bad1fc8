"""Runs two replicas of each service as the chart describes them, with keys and TLS, and uses them."""
import base64
import ctypes
import http.client
import json
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from chart import CHART, LEAST, MOST, PROGRAM, ROOT, Object, named, of_kind, render
from node import Node, Pod, Secrets
from processes import PATIENCE_SECONDS, Background, attempt, empty_database, free_ports, run, wait_for

ADMIN_KEY, GAME_KEY, COMBAT_KEY, SUPPORT_KEY, READER_KEY = (
    f"the-key-of-the-{who}" for who in ("admin", "game", "combat", "support", "reader"))
PLAYER_SECRET = "a-secret-that-signs-the-tokens-of-players"
CIVETWEB_IPV6 = 8
# Exactly the names that the install's notes ask for.
CERTIFIED = [f"game-lairkeep-{name}.realm.svc.cluster.local" for name in ("inventory-headless", "combat")]


def make_secrets(folder: Path, url: str) -> Secrets:
    new = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    run(*new, "-subj", "/CN=authority", "-keyout", folder / "ca.key", "-out", folder / "ca.crt")
    run(*new, "-subj", "/CN=service", "-keyout", folder / "tls.key", "-out", folder / "tls.crt", "-CA", folder / "ca.crt",
        "-CAkey", folder / "ca.key", "-addext", "subjectAltName=" + ",".join(f"DNS:{name}" for name in CERTIFIED))
    run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=login", "-addext", "subjectAltName=IP:127.0.0.1",
        "-keyout", folder / "login.key", "-out", folder / "login.crt")
    return {
        "database": {"url": url, "direct-url": url},
        "tls": {name: (folder / name).read_text() for name in ("ca.crt", "tls.crt", "tls.key")},
        "keys": {"admin-keys": ADMIN_KEY, "server-keys": f"{GAME_KEY}\ncombat = {COMBAT_KEY}\n", "combat-key": f"{COMBAT_KEY}\n",
                 "support-keys": f"maria = {SUPPORT_KEY}\n", "read-only-keys": READER_KEY,
                 "login.crt": (folder / "login.crt").read_text(),
                 "player-secret": PLAYER_SECRET, "player-public-keys": run("openssl", "pkey", "-in", folder / "ca.key", "-pubout")},
    }


def start_login(folder: Path, port: int) -> Background:
    """Publishes the key of login.crt, which is also its certificate for TLS."""
    (folder / "public").mkdir()
    (folder / "public/jwks").write_text(json.dumps({"one": (folder / "login.crt").read_text()}))
    return Background([sys.executable, ROOT / "tests/common/auth/key_server.py", folder / "public", str(port),
                       folder / "login.crt", folder / "login.key"], folder / "login.log", {})


def token_of_login(folder: Path, claims: Object) -> str:
    def encoded(data: bytes) -> str:
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    body = ".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "RS256", "kid": "one"}, claims))
    run("openssl", "dgst", "-sha256", "-sign", folder / "login.key", "-out", folder / "signature", stdin=body)
    return f"{body}.{encoded((folder / 'signature').read_bytes())}"


class PodsTest(unittest.TestCase):
    folder: Path
    ports: dict[str, int]
    most: Object
    objects: list[Object]
    node: Node
    inventory: list[Pod]
    combat: list[Pod]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        url = cls.enterClassContext(empty_database(PROGRAM, cls.folder))
        login_port, *ports = free_ports(6)
        cls.ports = dict(zip(("inventory", "combat", "http", "probe", "metrics"), ports))
        players = MOST["auth"]["players"] | {"jwks": f"https://127.0.0.1:{login_port}/jwks"}
        cls.most = MOST | {"auth": MOST["auth"] | {"players": players}}
        cls.objects = render(cls.most | {"ports": cls.ports})
        cls.node = cls.enterClassContext(Node(PROGRAM, cls.folder, cls.objects, make_secrets(cls.folder, url)))
        login = start_login(cls.folder, login_port)
        cls.addClassCleanup(login.kill)
        login.wait_until("it was ready", lambda: "ready" in login.log.read_text())
        # Kubernetes starts everything at once, so the services may come before the schema.
        cls.inventory = [cls.start("inventory") for _ in range(2)]
        cls.combat = [cls.start("combat") for _ in range(2)]
        for pod in cls.inventory + cls.combat:
            pod.wait_until("it missed its schema", lambda: "lairkeep migrate" in pod.log.read_text())
        migration = cls.node.start(*of_kind(cls.objects, "Job"))
        if migration.process.wait(PATIENCE_SECONDS) != 0:
            raise AssertionError(migration.log.read_text())
        for pod in cls.inventory + cls.combat:
            pod.wait_until("it was ready", lambda: pod.passes("readinessProbe"))

    @classmethod
    def start(cls, service: str) -> Pod:
        return cls.node.start(named(cls.objects, "Deployment", f"game-lairkeep-{service}"))

    def attempt_call(self, pod: Pod, method: str, request: Object, key: str) -> subprocess.CompletedProcess[str]:
        service = pod.container["name"]
        return attempt("grpcurl", "-cacert", self.folder / "ca.crt", "-authority", CERTIFIED[service == "combat"],
                       "-H", f"authorization: Bearer {key}", "-d", json.dumps(request), pod.address("grpc"),
                       f"lairkeep.{service}.v1.{service.title()}Service/{method}")

    def call(self, pod: Pod, method: str, request: Object, key: str = GAME_KEY) -> Object:
        result = self.attempt_call(pod, method, request, key)
        self.assertEqual(result.returncode, 0, result.stderr)
        return dict(json.loads(result.stdout))

    def begin_fight(self, pod: Pod, name: str) -> None:
        self.call(self.inventory[0], "CreateInventory", {"inventory_id": name, "owner_id": "ann"})
        self.call(pod, "CreateEncounter", {"encounter_id": name, "boss_id": "grux", "seed": 7,
                                           "players": [{"player_id": "ann", "inventory_id": name, "position": {"x": 4000}}]})

    def win_and_get_loot(self, pod: Pod, name: str) -> None:
        self.call(pod, "ApplyRadialDamage", {"encounter_id": name, "base_damage": 1e6, "radius": 5000, "causer_id": "ann"})
        wait_for("the loot", lambda: "gold" in str(self.call(self.inventory[1], "GetInventory", {"inventory_id": name})))

    def test_every_probe_passes_in_plaintext(self) -> None:
        for pod in (self.inventory[0], self.combat[0]):
            for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
                self.assertTrue(pod.passes(probe), probe)

    def test_a_fight_won_through_another_replica_pays_loot(self) -> None:
        self.begin_fight(self.combat[0], "forwarded")
        self.win_and_get_loot(self.combat[1], "forwarded")
        audit = attempt(PROGRAM, "audit", env=self.inventory[0].env)
        self.assertEqual(audit.returncode, 0, audit.stdout + audit.stderr)

    def test_a_stopped_pod_hands_its_fight_over_inside_the_grace_period(self) -> None:
        pod = self.start("combat")
        pod.wait_until("it was ready", lambda: pod.passes("readinessProbe"))
        self.begin_fight(pod, "handed-over")
        pod.process.terminate()
        self.assertEqual(pod.process.wait(pod.spec["terminationGracePeriodSeconds"]), 0)
        self.win_and_get_loot(self.combat[0], "handed-over")

    def start_on_ipv6(self, values: Object) -> Pod:
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6")
        objects = render(values | {"ports": self.ports | dict(zip(("combat", "http", "probe", "metrics"), free_ports(4)))})
        pod = self.node.start(named(objects, "Deployment", "game-lairkeep-combat"), "::1")
        self.addCleanup(pod.kill)
        pod.wait_until("it was ready", lambda: pod.passes("readinessProbe"))
        return pod

    def test_F_Deploying_a_pod_with_an_ipv6_address_is_probed_and_forwarded_to(self) -> None:
        pod = self.start_on_ipv6(self.most)
        self.begin_fight(pod, "on-ipv6")
        self.win_and_get_loot(self.combat[0], "on-ipv6")
        # Debian 12 builds the metrics' HTTP server without IPv6.
        if not ctypes.CDLL("libcivetweb.so.1").mg_check_feature(CIVETWEB_IPV6):
            pod.host = "127.0.0.1"
        self.assertIn("lairkeep_combat_max_fights", pod.metrics())

    def test_F_L4_a_pod_without_tls_still_starts_beyond_loopback(self) -> None:
        self.assertTrue(self.start_on_ipv6(LEAST).passes("livenessProbe"))

    def test_each_kind_of_caller_gets_its_own_rights(self) -> None:
        items = {"items": [{"item_id": "gem", "max_stack": 5}]}
        token = run(PROGRAM, "token", "ann", "--player-secret", PLAYER_SECRET, "--player-id-claim", "uid",
                    "--player-issuer", "login", "--player-audience", "lair", "--player-audience-claim", "client_id").strip()
        self.assertIn("potion", str(self.call(self.inventory[0], "ListItems", {}, token)))
        self.call(self.inventory[0], "PutItems", items, ADMIN_KEY)
        self.assertIn("PermissionDenied", self.attempt_call(self.inventory[0], "PutItems", items, GAME_KEY).stderr)
        self.assertIn("Unauthenticated", self.attempt_call(self.combat[0], "ListBosses", {}, "a-key-that-nobody-has").stderr)

    def test_a_token_of_the_login_provider_is_accepted(self) -> None:
        token = token_of_login(self.folder, {"uid": "ann", "iss": "login", "client_id": "lair", "exp": time.time() + 2 * 86400})
        self.assertIn("potion", str(self.call(self.inventory[0], "ListItems", {}, token)))

    def connect(self, pod: Pod) -> http.client.HTTPConnection:
        service = pod.container["name"]
        host, port = pod.address("http").split(":")
        context = ssl.create_default_context(cafile=self.folder / "ca.crt")
        connection = http.client.HTTPConnection(host, int(port))
        self.addCleanup(connection.close)
        connection.sock = context.wrap_socket(socket.create_connection((host, int(port)), PATIENCE_SECONDS),
                                              server_hostname=CERTIFIED[service == "combat"])
        return connection

    def post(self, pod: Pod, method: str, headers: dict[str, str]) -> tuple[int, str | None, str]:
        """Gives the status, the origin that is allowed, and the body."""
        service = pod.container["name"]
        connection = self.connect(pod)
        connection.request("POST", f"/lairkeep.{service}.v1.{service.title()}Service/{method}", "{}",
                           headers | {"content-type": "application/json"})
        reply = connection.getresponse()
        return reply.status, reply.getheader("access-control-allow-origin"), reply.read().decode()

    def test_a_pod_is_called_over_https(self) -> None:
        key, site = {"authorization": f"Bearer {GAME_KEY}"}, "https://game.example.com"
        for pod, method, listed in ((self.inventory[0], "ListItems", "potion"), (self.combat[0], "ListBosses", "grux")):
            status, allowed, body = self.post(pod, method, key | {"origin": site})
            self.assertEqual((status, allowed), (200, site), body)
            self.assertIn(listed, body)
            self.assertEqual(self.post(pod, method, {})[0], 401)
            self.assertIsNone(self.post(pod, method, key | {"origin": "https://other.example.com"})[1])

    def test_staff_reach_both_services_from_the_forwarded_console(self) -> None:
        connection = self.connect(self.inventory[0])
        connection.request("GET", "/console")
        page = connection.getresponse()
        self.assertIn('data-combat-url="https://localhost:50181"', page.read().decode())
        self.assertIn("connect-src 'self' https://localhost:50181", page.getheader("content-security-policy", ""))
        for key in (SUPPORT_KEY, READER_KEY):
            headers = {"authorization": f"Bearer {key}", "origin": "https://localhost:50180"}
            self.assertEqual(self.post(self.combat[0], "ListBosses", headers)[:2], (200, headers["origin"]))
        self.assertEqual(self.call(self.inventory[0], "GetCaller", {}, SUPPORT_KEY)["key_name"], "maria")

    def test_a_changed_secret_is_used_without_a_restart(self) -> None:
        key = "a-second-key-of-the-admin"
        self.node.update_secret("keys", {"admin-keys": f"{ADMIN_KEY}\n{key}\n"})
        wait_for("the new key", lambda: self.attempt_call(self.combat[0], "ListBosses", {}, key).returncode == 0)

    def test_every_metric_and_label_that_is_named_is_served(self) -> None:
        self.begin_fight(self.combat[0], "measured")
        self.win_and_get_loot(self.combat[0], "measured")
        served = "".join(pod.metrics() for pod in (self.inventory[0], self.combat[0]))
        self.assertRegex(served, r"(?m)^lairkeep_combat_max_fights 123$")
        manual = ROOT / "docs/monitoring.md"
        for path in (CHART / "files/alerts.yaml", CHART / "files/dashboard.json", manual):
            names = set(re.findall(r"\b(?:lairkeep|grpc)_\w+", path.read_text()))
            self.assertEqual({name for name in names if not re.search(rf"\b{name}\b", served)}, set(), path)
        families = set(re.findall(r"(?m)^# TYPE ((?:lairkeep|grpc)_\w+)", served))
        self.assertEqual({name for name in families if f"`{name}`" not in manual.read_text()}, set())
