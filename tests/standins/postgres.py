"""A real, throwaway PostgreSQL server on loopback.

`python -m tests.standins.postgres COMMAND...` runs a command with TEST_POSTGRES_URL pointing at one.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import urlsplit

from tests.standins.server import free_port


def find_binaries():
    """The folder of PostgreSQL's server programs, or None. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    """`with Postgres() as server:` has it running at `server.url`, and removes it afterwards.

    `durable=False` skips flushing to disk, which is quicker and still survives a restart.
    """

    def __init__(self, *, durable=True):
        self._binaries = find_binaries()
        if not self._binaries:
            raise FileNotFoundError("PostgreSQL is not installed: initdb was not found")
        self._user = "nobody" if os.getuid() == 0 else None  # It refuses to run as root.
        self._port, self._durable = free_port(), durable
        self.url = f"postgresql://cronogram@127.0.0.1:{self._port}/postgres"

    def __enter__(self):
        with contextlib.ExitStack() as undo:
            self._folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="cronogram-postgres-")))
            if self._user:
                shutil.chown(self._folder, self._user)
            self._run(
                "initdb",
                "--username=cronogram",
                "--auth=trust",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync",
            )
            with (self._folder / "data/postgresql.conf").open("a") as settings:
                settings.write(
                    f"port={self._port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n"
                )
                settings.write(f"fsync={self._durable}\nmax_connections=200\n")
            self.start()
            undo.callback(self.stop, crash=True)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_):
        self._undo.close()

    def start(self):
        self._run("pg_ctl", "start", "--wait", f"--log={self._folder}/log")

    def stop(self, *, crash=False):
        """Cuts every connection. After a `crash`, the next start has to recover from the log."""
        if (self._folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", f"--mode={'immediate' if crash else 'fast'}")

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def _run(self, program, *arguments):
        command = [self._binaries / program, f"--pgdata={self._folder}/data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._folder, env={}, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")


@contextlib.contextmanager
def fresh_database(server_url, copy_of=None, encoding=None):
    """The URL of a new database on that server, which is dropped afterwards. It is empty, or a copy."""
    import psycopg

    def execute(statement):
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(statement)

    name = f"cronogram_{uuid.uuid4().hex}"
    template = urlsplit(copy_of).path.lstrip("/") if copy_of else "template1"
    origin = f"template0 ENCODING '{encoding}' LOCALE 'C'" if encoding else template
    execute(f"CREATE DATABASE {name} TEMPLATE {origin}")
    try:
        yield urlsplit(server_url)._replace(path=name).geturl()
    finally:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextlib.contextmanager
def pooled(url):
    """The URL of that database behind a PgBouncer in session mode, with its settings otherwise as shipped."""
    server, port = urlsplit(url), free_port()
    user = "nobody" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="cronogram-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        login = f"user={server.username}" + (f" password={server.password}" if server.password else "")
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432} {login}\n"
            f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\n"
            "auth_type=any\npool_mode=session\nlog_connections=0\nlog_disconnections=0\n"
        )
        command = [find_pgbouncer(), "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr), "PgBouncer did not start"
                yield server._replace(netloc=f"{server.username}@127.0.0.1:{port}").geturl()
            finally:
                pooler.kill()


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    with Postgres(durable=False) as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": server.url}))
