"""A cluster whose one node is a QEMU guest. The control plane runs beside it on loopback, since emulation is slow.

The guest can reach nothing but the API server. Its kernel, cgroups and firewall are its own.
"""
import contextlib
import json
import shutil
import tarfile
from pathlib import Path
from typing import Iterator

from api_server import ApiServer, api_server
from processes import Background, free_ports, run

# In the network that QEMU makes up for the guest.
NODE_ADDRESS, API_ADDRESS = "10.0.2.15", "10.0.2.100"
# The API server reaches the kubelet by the node's name, through a forwarded port.
NODE = "localhost"
BOOT_SECONDS = 900


def _write_setup(folder: Path, server: ApiServer, kubelet_port: int, archives: list[Path], sandbox: str) -> Path:
    """The guest's second disk, which is a tar archive. The guest runs node.sh from it."""
    kubeconfig = json.loads(server.config.read_text())
    kubeconfig["clusters"][0]["cluster"] = {"server": f"https://{API_ADDRESS}:6443", "tls-server-name": "kubernetes",
                                            "certificate-authority": "/setup/apiserver.crt"}
    texts = {
        "kubeconfig": json.dumps(kubeconfig),
        "kubelet.yaml": json.dumps({
            "apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "port": kubelet_port,
            "authentication": {"x509": {"clientCAFile": "/setup/caller.crt"}, "webhook": {"enabled": False}},
            "authorization": {"mode": "AlwaysAllow"}, "clusterDNS": [NODE_ADDRESS], "clusterDomain": "cluster.local",
            "resolvConf": "", "syncFrequency": "15s", "cgroupDriver": "cgroupfs"}),
        "network.conflist": json.dumps({"cniVersion": "1.0.0", "name": "pods", "plugins": [{
            "type": "bridge", "isDefaultGateway": True, "hairpinMode": True,
            "ipam": {"type": "host-local", "subnet": "10.244.0.0/24"}}]}),
        "containerd.toml": "version = 2\n"
                           f'plugins."io.containerd.grpc.v1.cri".sandbox_image = "{sandbox}"\n'
                           'plugins."io.containerd.grpc.v1.cri".cni = {bin_dir = "/usr/lib/cni", conf_dir = "/setup"}\n',
        "Corefile": f"cluster.local {{\n bind {NODE_ADDRESS}\n kubernetes {{\n  kubeconfig /setup/kubeconfig\n }}\n}}\n",
    }
    for name, text in texts.items():
        (folder / f"{name}.guest").write_text(text)
    setup = folder / "setup.tar"
    with tarfile.open(setup, "w", dereference=True) as files:
        for name in texts:
            files.add(folder / f"{name}.guest", name)
        programs = [Path(shutil.which(program) or program) for program in ("kubelet", "kube-proxy", "coredns")]
        for file in (Path(__file__).with_name("node.sh"), folder / "apiserver.crt", folder / "caller.crt", *programs, *archives):
            files.add(file, file.name)
    return setup


@contextlib.contextmanager
def guest_cluster(folder: Path, machine: Path, archives: list[Path], sandbox: str) -> Iterator[Path]:
    """Gives the kubeconfig once the node is ready and has the images. `machine` is from scripts/prepare-cluster.sh."""
    run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=apiserver",
        "-keyout", folder / "caller.key", "-out", folder / "caller.crt")
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(api_server(
            folder, "--kubelet-preferred-address-types=Hostname", f"--kubelet-client-certificate={folder}/caller.crt",
            f"--kubelet-client-key={folder}/caller.key"))
        for program, *flags in (("kube-scheduler",), ("kube-controller-manager", f"--root-ca-file={folder}/apiserver.crt",
                                                      "--node-monitor-grace-period=10m")):
            stack.callback(Background([program, server.flag, "--leader-elect=false", "--secure-port=0", *flags],
                                      folder / f"{program}.log").kill)
        (kubelet_port,) = free_ports(1)
        setup = _write_setup(folder, server, kubelet_port, archives, sandbox)
        network = (f"user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:{kubelet_port}-:{kubelet_port},"
                   f"guestfwd=tcp:{API_ADDRESS}:6443-cmd:busybox nc 127.0.0.1 {server.port}")
        guest = Background([
            "qemu-system-x86_64", "-accel", "tcg,thread=multi", "-cpu", "Nehalem", "-smp", "2", "-m", "4096", "-nographic",
            "-no-reboot", "-nic", network, "-device", "virtio-rng-pci",
            "-kernel", machine / "vmlinuz", "-initrd", machine / "initrd.img",
            "-append", "root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off tsc=reliable net.ifnames=0 init=/start",
            "-drive", f"file={machine}/root.ext4,format=raw,if=virtio,snapshot=on",
            "-drive", f"file={setup},format=raw,if=virtio,readonly=on"], folder / "guest.log")
        stack.callback(guest.kill)
        guest.wait_until("its node was ready", lambda: server.kubectl(
            "wait", f"node/{NODE}", "--for=condition=Ready", "--timeout=5s").returncode == 0, BOOT_SECONDS, pause=3)
        yield server.config
