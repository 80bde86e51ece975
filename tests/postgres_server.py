"""A real PostgreSQL server on loopback, in a temporary folder."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "s3cret-Word"
TYPES = {"VARCHAR": "text", "DOUBLE": "double precision", "VARCHAR[]": "text[]"}


def find_programs():
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Server:
    """`admin` may do anything without a password. `coder` may do nothing until it is granted."""

    def __init__(self, programs, *settings):
        self.programs, self.folder = programs, Path(tempfile.mkdtemp(prefix="sqlcoder-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.call("initdb", "--no-sync", "--auth", "reject", "-U", "admin", "-E", "UTF8", "--locale", "C")
        (self.folder / "data" / "pg_hba.conf").write_text("host all admin 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n")  # fmt: skip
        with (self.folder / "data" / "postgresql.conf").open("a") as file:
            print(f"port={self.port}", "listen_addresses='127.0.0.1'", "unix_socket_directories=''", *settings, sep="\n", file=file)  # fmt: skip
        self.control("start")
        with self.connect("postgres") as admin:
            admin.execute(f"CREATE ROLE coder LOGIN PASSWORD '{PASSWORD}'; CREATE ROLE reader")

    def call(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        self.call("pg_ctl", action, "-w", "-m", "fast", "-l", self.folder / "log")

    def remove(self):
        self.call("pg_ctl", "stop", "-m", "immediate")
        shutil.rmtree(self.folder)

    def url(self, database, login=f"coder:{PASSWORD}"):
        return f"postgresql://{login}@127.0.0.1:{self.port}/{database}"

    def connect(self, database):
        admin = psycopg.connect(self.url(database, "admin"), autocommit=True, client_encoding="UTF8")
        admin.execute("SET DateStyle = ISO")
        return admin

    def new_database(self, name):
        """In which `coder` may read what `admin` makes, and create in the schema `staging` alone."""
        with self.connect("postgres") as admin:
            admin.execute(f"CREATE DATABASE {name}")
            admin.execute(f"REVOKE TEMP ON DATABASE {name} FROM PUBLIC")
        with self.connect(name) as admin:
            admin.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE SCHEMA staging")
            admin.execute("GRANT USAGE, CREATE ON SCHEMA staging TO coder; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO coder")  # fmt: skip


def upload(con, admin, table, select=None):
    """Add the rows of a DuckDB table, or of a query, to the server's table of that name."""
    select = select or f"FROM {table}"
    columns = ", ".join(f'"{name}" {TYPES.get(type, type)}' for name, type, *_ in con.execute(f"DESCRIBE {select}").fetchall())  # fmt: skip
    admin.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        con.execute(f"COPY ({select}) TO '{file.name}' (HEADER FALSE, USE_TMP_FILE FALSE)")
        with admin.cursor().copy(f"COPY {table} FROM STDIN (FORMAT csv)") as copy:
            while block := file.read(1 << 20):
                copy.write(block)
