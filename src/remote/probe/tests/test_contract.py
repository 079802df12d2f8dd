"""The probe is invisible: to the user, to Livy's sessions and to kernel cullers."""

from probed_kernel import until


def test_installing_prints_nothing_and_binds_no_name(kernel, livy):
    assert {message["msg_type"] for message in kernel.install_messages} == {"status"}
    assert kernel.names_after == kernel.names_before
    before = kernel.evaluate("id(__import__('_emr_spark').probe)")
    kernel.install()
    after = kernel.evaluate("id(__import__('_emr_spark').probe)")
    assert after == before
    assert kernel.call("state")["endpoint"] == livy.url
    assert [request for request in livy.requests if request.method != "GET"] == []


def test_requests_publish_nothing_in_an_idle_kernel(kernel, livy, session):
    kernel.evaluate("0")
    kernel.call("touch", name="session_name")
    assert kernel.call("compile", source="x = 1 is 1\n'\\d'") is None
    looks = livy.count("/sessions/0")
    until(lambda: livy.count("/sessions/0") > looks + 5)
    kernel.evaluate("0")
    assert [message["content"] for message in kernel.messages] == [
        {"execution_state": "busy"},
        {"execution_state": "idle"},
    ]


def test_answers_during_a_cell_without_reporting_idle(kernel, livy, session):
    livy.hold.clear()
    cell = kernel.start("slow()", cell_id="slow-cell")
    until(lambda: kernel.session()["statements"][-1]["state"] == "running")
    assert kernel.session()["statements"][-1]["cellId"] == "slow-cell"
    assert kernel.call("state")["running"]["cellId"] == "slow-cell"
    livy.hold.set()
    kernel.finish(cell)
    statuses = [m["content"] for m in kernel.messages if m["msg_type"] == "status"]
    assert statuses == [{"execution_state": "busy"}, {"execution_state": "idle"}]
    assert kernel.call("state")["running"] is None


def test_reports_where_a_script_does_not_compile(kernel):
    assert kernel.call("compile", source="x = 1\nprint 'x'")["line"] == 2
