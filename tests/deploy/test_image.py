"""Runs the program with nothing but the image's files, and follows the manual's steps for a database."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chart import PROGRAM, ROOT
from processes import attempt, empty_database, run, wait_for


class ImageTest(unittest.TestCase):
    folder: Path
    image: Path
    url: str
    superuser_url: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.image = cls.folder / "image"
        run(ROOT / "deploy/image-root.sh", PROGRAM, cls.image)
        cls.url = cls.enterClassContext(empty_database(PROGRAM, cls.folder))
        cls.superuser_url = (cls.folder / "up/database-url").read_text().strip()

    def in_image(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        enter = ["chroot"] if os.geteuid() == 0 else ["unshare", "--map-root-user", "--root"]
        if attempt(*enter, "/", "true").returncode != 0:
            self.skipTest("this user may not change the root folder")
        return attempt(*enter, self.image, "/usr/bin/lairkeep", *arguments, env={"PATH": os.environ["PATH"]})

    def test_F_Items_utf16_imports(self) -> None:
        (address,) = re.findall(r"ready: inventory on ([\d.:]+)", (self.folder / "up.log").read_text())
        for encoding in ("utf-16-le", "utf-16-be", "utf-8"):
            (self.image / "items.csv").write_text("\ufeff---,MaxStack\n药水,3\n", encoding)
            result = self.in_image("items", "import", "/items.csv", "--dry-run", f"--address={address}")
            self.assertIn("+ 药水 (max_stack 3)", result.stdout, result.stderr)
        (data,) = self.image.glob("**/libicudata.*")
        self.assertLess(data.stat().st_size, 1 << 20)

    def serve_tls(self) -> Path:
        """Gives the database a certificate that signs itself, and returns that."""
        data = self.folder / "up/postgres"
        run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=database",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", data / "server.key", "-out", data / "server.crt")
        shutil.chown(data / "server.key", data.stat().st_uid)
        run("psql", self.superuser_url, "-c", "ALTER SYSTEM SET ssl = on", "-c", "SELECT pg_reload_conf()")
        wait_for("TLS", lambda: attempt("psql", f"{self.url}?sslmode=require", "-c", "").returncode == 0)
        return data / "server.crt"

    def test_F_Deploying_verify_full_trusts_the_public_authorities(self) -> None:
        certificate = self.serve_tls()
        migrate = ("migrate", f"--database-url={self.url}?sslmode=verify-full")
        self.assertIn("certificate verify failed", self.in_image(*migrate).stderr)
        with (self.image / "etc/ssl/certs/ca-certificates.crt").open("a") as authorities:
            authorities.write(certificate.read_text())
        result = self.in_image(*migrate)
        self.assertEqual(result.returncode, 0, result.stderr)
        # libpq 16 and later read sslrootcert=system from here.
        self.assertIn(certificate.read_text(), (self.image / "usr/lib/ssl/cert.pem").read_text())

    def test_F_Deploying_an_administrator_who_is_no_superuser_makes_the_database_and_dumps_it(self) -> None:
        run("psql", self.superuser_url, "-c", "CREATE ROLE administrator LOGIN CREATEROLE CREATEDB PASSWORD 'p'")
        server = self.url.split("@")[1].split("/")[0]
        run("psql", f"postgresql://administrator:p@{server}/game", "--set=ON_ERROR_STOP=1", stdin="""
            CREATE ROLE studio LOGIN PASSWORD 'p';
            GRANT studio TO CURRENT_USER;
            CREATE DATABASE studio OWNER studio ENCODING 'UTF8' TEMPLATE template0;""")
        url = f"postgresql://studio:p@{server}/studio"
        run(PROGRAM, "migrate", "--database-url", url)
        flags = re.findall(r"pg_dump \S+ (--format\S+ --schema\S+ --schema\S+)", (ROOT / "docs/deploying.md").read_text())
        (same_flags,) = set(flags)
        run("pg_dump", url, *same_flags.split(), f"--file={self.folder}/dump")
        self.assertIn("TABLE DATA inventory inventories", run("pg_restore", "--list", self.folder / "dump"))
