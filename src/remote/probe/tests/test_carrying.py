import gzip
import json

import pytest


def test_livys_credentials_go_to_livy_alone(kernel, livy, other):
    livy.replies["/moved"] = 307, b"", {"Location": "/here"}
    livy.replies["/here"] = 200, {"arrived": True}
    livy.replies["/away"] = 307, b"", {"Location": f"{other.url}/"}
    assert kernel.call("livy", path="moved", method="POST") == {"arrived": True}
    sent = next(request.headers for request in livy.requests if request.path == "/here")
    assert sent["Authorization"].startswith("Basic ")
    assert sent["X-Team-Key"] == "team-key"
    assert sent["X-Requested-By"]

    assert kernel.ask("livy", path="away")["problem"]["kind"] == "redirected"
    assert other.requests == []

    kernel.call("http", url=other.url)
    assert {"Authorization", "X-Team-Key"}.isdisjoint(other.requests[0].headers)


def test_no_connection_to_yarn_is_used_twice(kernel, other):
    kernel.call("http", url=other.url)
    assert other.requests[0].headers["Connection"] == "close"


def test_secrets_do_not_leave_the_kernel(kernel, other):
    other.replies["/"] = (
        200,
        {
            "sparkProperties": [
                ["spark.hadoop.fs.s3a.secret.key", "s1"],
                ["spark.a", "b"],
            ],
            "Args": ["--password", "s2", "--user", "ann"],
            "log": ["jdbc:mysql://ann:s3@db/x?password=s4&ssl=true"],
        },
    )
    assert kernel.call("http", url=other.url) == {
        "sparkProperties": [
            ["spark.hadoop.fs.s3a.secret.key", "[masked]"],
            ["spark.a", "b"],
        ],
        "Args": ["--password", "[masked]", "--user", "ann"],
        "log": ["jdbc:mysql://ann:[masked]@db/x?password=[masked]&ssl=true"],
    }
    other.replies["/"] = 500, b"failed with token=s5"
    problem = kernel.ask("http", url=other.url)["problem"]
    assert problem["detail"] == "failed with token=[masked]"
    assert "-password" not in json.dumps(kernel.call("state"))


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ((200, b"<html>Sign in</html>"), "garbled"),
        ((200, b"[" * 200_000), "garbled"),
        ((200, b" " * 9 * 2**20), "too-large"),
        ((302, b"", {"Location": "/"}), "redirected"),
        ((429, b""), "status"),
    ],
    ids=["page", "deep", "large", "loop", "throttled"],
)
def test_names_what_is_wrong_with_a_reply(kernel, other, reply, kind):
    other.replies["/"] = reply
    assert kernel.ask("http", url=other.url)["problem"]["kind"] == kind


def test_keeps_only_the_end_of_a_large_log(kernel, other):
    other.replies["/"] = 200, b"x" * 20 * 2**20 + "the énd".encode()
    assert kernel.call("http", url=other.url, tail=8) == "the énd"
    other.replies["/logs/out.gz"] = 200, gzip.compress(b"y" * 2**20 + b"the end")
    params = {"Bucket": "logs", "Key": "out.gz"}
    request = {"service": "s3", "operation": "get_object", "params": params}
    assert kernel.call("aws", **request, region="us-east-1", tail=7) == "the end"


def test_an_aws_call_is_sent_once_and_only_if_listed(kernel, other):
    other.replies["/"] = 500, {"__type": "InternalServerError", "message": "no"}
    request = {"service": "emr", "region": "us-east-1"}
    params = {"JobFlowId": "j-1", "Steps": []}
    reply = kernel.ask("aws", **request, operation="add_job_flow_steps", params=params)
    assert reply["problem"]["code"] == "InternalServerError"
    reply = kernel.ask("aws", **request, operation="terminate_job_flows", params={})
    assert reply["problem"]["kind"] == "invalid"
    assert len(other.requests) == 1


def test_a_sign_in_page_is_not_taken_for_an_upload(kernel, other):
    page = b"<html>Sign in</html>", {"Content-Type": "text/html"}
    params = {"Bucket": "b", "Key": "k", "Body": "1"}
    request = {"service": "s3", "operation": "put_object", "region": "us-east-1"}
    other.replies["/b/k"] = (200, *page)
    assert kernel.ask("aws", **request, params=params)["problem"]["kind"] == "garbled"
    other.replies["/b/k"] = (403, *page)
    problem = kernel.ask("aws", **request, params=params)["problem"]
    assert (problem["status"], problem["code"]) == (403, None)


@pytest.mark.parametrize(
    "text",
    [
        "livy.server.session.timeout 8h\n",
        "\ufefflivy.server.session.timeout=8h\r\n",
        "livy.server.session.timeout: 2h\n  livy.server.session.timeout\t= 8h  ",
        "livy.server.session.timeout = \\\n  8h\n# livy.server.session.timeout 1h\n",
    ],
)
def test_reads_chosen_keys_of_livy_conf(kernel, node_root, text):
    path = node_root / "etc/livy/conf/livy.conf"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"{text}\nlivy.key-phrase = hidden\n".encode())
    files = kernel.call("files", wanted={"livy": r"livy\.server\.", "yarn": "."})
    assert list(files) == ["livy"]
    assert files["livy"]["entries"] == {"livy.server.session.timeout": "8h"}
