"""Runs the chart's pods as local processes, from their rendered arguments, variables, volumes and probes.

Three things are rewritten, where a container would have its own namespaces: mount paths move under a folder, 0.0.0.0
becomes the pod's own loopback address, and `dns:///` names the test's DNS server. A pod with the IPv6 loopback address
keeps 0.0.0.0, to show what that reaches, so it needs ports of its own.
"""
import contextlib
import re
import urllib.request
from pathlib import Path

from chart import Object, of_kind, selects
from name_server import name_server
from processes import Background, attempt

Secrets = dict[str, dict[str, str]]


def project(folder: Path, entries: dict[str, str]) -> None:
    """Writes a Secret as the kubelet does: a new folder for each version, behind one link that is swapped."""
    version = folder / f"..{len(list(folder.glob('..*')))}"
    version.mkdir(parents=True)
    for name, text in entries.items():
        (version / name).write_text(text)
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(f"..data/{name}")
    (folder / "..next").symlink_to(version.name)
    (folder / "..next").replace(folder / "..data")


class Pod(Background):
    def __init__(self, program: Path, template: Object, ip: str, root: Path, secrets: Secrets, dns: str) -> None:
        self.ip = ip
        self.host = f"[{ip}]" if ":" in ip else ip
        self.labels = template["metadata"]["labels"]
        self.spec = template["spec"]
        (self.container,) = self.spec["containers"]
        sources = {volume["name"]: volume["secret"]["secretName"] for volume in self.spec["volumes"]}
        self.mounts = {sources[mount["name"]]: root / mount["mountPath"][1:] for mount in self.container["volumeMounts"]}
        for secret, folder in self.mounts.items():
            project(folder, secrets[secret])
        self.env: dict[str, str] = {}

        def localise(text: str) -> str:
            text = re.sub(r"\$\((\w+)\)", lambda match: self.env[match[1]], text)
            text = text if ":" in ip else text.replace("0.0.0.0", ip)
            return text.replace("/etc/", f"{root}/etc/").replace("dns:///", f"dns://{dns}/")

        for variable in self.container["env"]:
            is_ip = variable.get("valueFrom") == {"fieldRef": {"fieldPath": "status.podIP"}}
            self.env[variable["name"]] = ip if is_ip else localise(variable["value"])
        super().__init__([program, *map(localise, self.container["args"])], root / "log", self.env)

    def address(self, port_name: str) -> str:
        (port,) = (each["containerPort"] for each in self.container["ports"] if each["name"] == port_name)
        return f"{self.host}:{port}"

    def passes(self, probe: str) -> bool:
        target = self.container[probe]["grpc"]
        return '"SERVING"' in attempt("grpcurl", "-plaintext", "-connect-timeout=1", "-d",
                                      f'{{"service": "{target.get("service", "")}"}}', f"{self.host}:{target['port']}",
                                      "grpc.health.v1.Health/Check").stdout

    def metrics(self) -> str:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.address('metrics')}/metrics", timeout=30) as response:
            return str(response.read().decode())


class Node(contextlib.ExitStack):
    """Closing it kills its pods."""

    def __init__(self, program: Path, folder: Path, objects: list[Object], secrets: Secrets) -> None:
        super().__init__()
        self._program, self._folder, self._objects, self._secrets = program, folder, objects, secrets
        self._pods: list[Pod] = []
        self._dns = self.enter_context(name_server(self._resolve))

    def start(self, workload: Object, ip: str = "") -> Pod:
        ip = ip or f"127.0.1.{len(self._pods) + 1}"
        root = self._folder / f"pod-{len(self._pods)}"
        pod = Pod(self._program, workload["spec"]["template"], ip, root, self._secrets, self._dns)
        self.callback(pod.kill)
        self._pods.append(pod)
        return pod

    def update_secret(self, name: str, entries: dict[str, str]) -> None:
        self._secrets[name] |= entries
        for pod in self._pods:
            if name in pod.mounts:
                project(pod.mounts[name], self._secrets[name])

    def _resolve(self, name: str) -> list[str]:
        return [pod.ip for service in of_kind(self._objects, "Service")
                if name == "{name}.{namespace}.svc.cluster.local".format(**service["metadata"])
                and service["spec"].get("clusterIP") == "None"
                for pod in self._pods if selects(service["spec"]["selector"], pod.labels) and pod.process.poll() is None
                and ":" not in pod.ip]
