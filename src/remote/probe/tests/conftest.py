import json
import os
import sys

import pytest
from fake_service import FakeLivy, FakeService
from jupyter_client import KernelManager
from probed_kernel import ProbedKernel


@pytest.fixture(scope="session")
def livy_server():
    with FakeLivy() as server:
        yield server


@pytest.fixture(scope="session")
def other_server():
    with FakeService() as server:
        yield server


@pytest.fixture
def other(other_server):
    """Stands for YARN, AWS or a host that a redirect names."""
    other_server.reset()
    return other_server


@pytest.fixture
def livy(livy_server):
    livy_server.reset()
    return livy_server


@pytest.fixture(scope="session")
def node_root(tmp_path_factory):
    return tmp_path_factory.mktemp("node")


@pytest.fixture(scope="session")
def kernel(tmp_path_factory, livy_server, other_server, node_root):
    """sparkmagic's own PySpark kernel, with the probe in it."""
    home = tmp_path_factory.mktemp("home")
    config = {
        "kernel_python_credentials": {
            "url": livy_server.url,
            "auth": "Basic_Access",
            "username": "analyst",
            "password": "livy-password",
        },
        "custom_headers": {"X-Team-Key": "team-key"},
        "session_configs": {"conf": {"spark.db.password": "db-password"}},
        "livy_server_heartbeat_timeout_seconds": 0,
    }
    (home / "config.json").write_text(json.dumps(config))
    manager = KernelManager()
    module = "sparkmagic.kernels.pysparkkernel.pysparkkernel"
    manager.kernel_spec.argv = [sys.executable, "-m", module, "-f", "{connection_file}"]
    manager.start_kernel(
        env={
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "SPARKMAGIC_CONF_DIR": str(home),
            "EMR_SPARK_NODE_ROOT": str(node_root),
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_ENDPOINT_URL": other_server.url,
        }
    )
    try:
        probed = ProbedKernel(manager.client())
        # The same rules, at a pace that suits a test.
        probed.run(
            "%%local\n"
            "vars(__import__('_emr_spark').guard).update(TOUCH_SECONDS=0.2,"
            " BUSY_LOOK_SECONDS=0.1, IDLE_LOOK_SECONDS=0.1, MAX_BACKOFF_SECONDS=0.1,"
            " RUN_OVER_SECONDS=0.5, TICK_SECONDS=0.05)\n"
            "vars(__import__('_emr_spark').main).update(ANNOUNCE_SECONDS=0.1)"
        )
        yield probed
    finally:
        manager.shutdown_kernel(now=True)


@pytest.fixture
def session(kernel, livy):
    """A live session, as the probe describes it."""
    kernel.run("1")
    yield kernel.session()
    livy.hold.set()
    kernel.call("policy", stall_seconds=3600)
    kernel.call("stop", name="session_name")
