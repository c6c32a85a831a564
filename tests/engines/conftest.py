import os
import shutil
import socket
import tempfile
from importlib.util import find_spec

import pytest

from cutline.ranking import placement

pytest.register_assert_rewrite("engines.cases")


@pytest.fixture(scope="session")
def connect_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


@pytest.fixture(scope="session")
def spark(tmp_path_factory, connect_port):
    """Two executors in processes of their own, which talk to the driver over loopback only."""
    if find_spec("pyspark") is None:
        pytest.skip("PySpark is not installed: pip install '.[spark]'")
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        pytest.skip("Spark needs Java 17, and there is no java on the PATH")
    import pyspark
    from pyspark.sql import SparkSession

    folder = tmp_path_factory.mktemp("spark")
    # Executors keep their work under SPARK_HOME, which must not be the installed package.
    for part in ("bin", "jars", "python"):
        (folder / part).symlink_to(f"{pyspark.__path__[0]}/{part}")
    (folder / "RELEASE").touch()
    quick_start = "-XX:TieredStopAtLevel=1"
    settings = {
        "driver.host": "127.0.0.1",
        "driver.bindAddress": "127.0.0.1",
        "driver.extraJavaOptions": quick_start,
        "executor.extraJavaOptions": quick_start,
        "executor.memory": "600m",
        "plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "connect.grpc.binding.address": "127.0.0.1",
        "connect.grpc.binding.port": connect_port,
        "ui.enabled": "false",
        "ui.showConsoleProgress": "false",
        "local.dir": folder / "local",
        "sql.warehouse.dir": folder / "warehouse",
        "sql.shuffle.partitions": 3,
        "sql.ansi.enabled": "true",
        "sql.session.timeZone": "Asia/Seoul",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(folder))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        builder = SparkSession.builder.master("local-cluster[2,1,600]")
        session = builder.config(map={f"spark.{k}": str(v) for k, v in settings.items()})
        with session.getOrCreate() as started:
            yield started


@pytest.fixture(autouse=True)
def _one_cluster(request):
    if "spark" in request.fixturenames:
        assert request.node.get_closest_marker("xdist_group"), "It would start a second cluster."


@pytest.fixture
def in_queries(monkeypatch):
    """Files beyond memory go through the queries that Spark runs, which DuckDB runs far sooner."""
    monkeypatch.setattr(placement, "_on_disk", placement._in_duckdb)


@pytest.fixture(params=["on disk", "in queries"])
def either_way(request):
    if request.param == "in queries":
        request.getfixturevalue("in_queries")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder in which temporary files are made."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
