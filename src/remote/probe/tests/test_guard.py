import threading
import time

from probed_kernel import until

NAME = "session_name"


def connects_over_some_looks(livy):
    looks = livy.count("/sessions/0")
    until(lambda: livy.count("/sessions/0") > looks + 1)
    connects = livy.count("/connect")
    until(lambda: livy.count("/sessions/0") > looks + 8)
    return livy.count("/connect") - connects


def test_an_idle_session_is_kept_only_under_a_lease(kernel, livy, session):
    assert connects_over_some_looks(livy) == 0
    kernel.published()
    kernel.call("lease", name=NAME, seconds=3600)
    assert connects_over_some_looks(livy) > 0
    until(lambda: "comm_msg" in kernel.published())

    kernel.call("lease", name=NAME, seconds=0.1)
    lapse = kernel.session()["leaseUntil"]
    until(lambda: time.time() > lapse)
    assert connects_over_some_looks(livy) == 0


def test_a_running_cell_is_kept_until_it_stalls(kernel, livy, other, session):
    hung = threading.Event()
    other.replies["/hung"] = lambda _: hung.wait() and (200, {})
    kernel.send("http", url=f"{other.url}/hung")
    livy.hold.clear()
    cell = kernel.start("slow()")
    until(lambda: kernel.session()["statements"][-1]["state"] == "running")
    assert connects_over_some_looks(livy) > 0
    hung.set()

    kernel.call("policy", stall_seconds=0.1)
    assert connects_over_some_looks(livy) == 0
    livy.hold.set()
    kernel.finish(cell)


def test_the_last_activity_is_never_later_than_livys(kernel, livy, session):
    kernel.call("policy", stall_seconds=0)
    livy.hold.clear()
    cell = kernel.start("slow()")
    until(lambda: livy.count("/statements/3") > 1)
    livy.hold.set()
    ended = time.time()
    kernel.finish(cell)
    described = kernel.session()
    assert described["statements"][-1]["postedAt"] < described["activeAt"] <= ended


def test_stops_after_the_whole_run(kernel, livy, session):
    livy.hold.clear()
    cells = [kernel.start("first()"), kernel.start("second()")]
    until(lambda: kernel.call("state")["running"])
    kernel.call("stopAfterRun", name=NAME, wanted=True)
    livy.hold.set()
    for cell in cells:
        kernel.finish(cell)
    until(lambda: kernel.session().get("end") == "stopped")
    assert livy.session is None
    assert livy.statements == 4


def test_leaves_a_stranger_with_the_same_id_alone(kernel, livy, session):
    livy.session = {**livy.session, "appId": "application_1798899241581_0009"}
    until(lambda: kernel.session().get("end") == "replaced")
    livy.requests.clear()
    assert kernel.ask("touch", name=NAME)["problem"]
    assert "404" in kernel.run("1")
    kernel.call("stop", name=NAME)
    assert [request.path for request in livy.requests] == ["/sessions/-1"]


def test_a_proxys_404_does_not_end_the_session(kernel, livy, session):
    livy.replies["/sessions/0"] = 404, b"<html>No route</html>"
    described = kernel.session()
    assert (described["end"], described["problem"]["status"]) == (None, 404)
    livy.replies.clear()
    assert kernel.session()["problem"] is None


def test_keeps_the_log_of_a_failed_start_and_clears_the_latch(kernel, livy):
    def die(request):
        livy.session.update(state="dead", log=["Required executor memory"])
        return livy.answer(request)

    livy.replies["/sessions/0"] = lambda r: (die if r.method == "GET" else livy.answer)(
        r
    )
    assert "fatal error" in kernel.run("1")
    assert livy.session is None
    assert kernel.session()["startError"]["type"] == "LivyUnexpectedStatusException"
    assert kernel.call("log", name=NAME) == ["Required executor memory"]

    livy.reset()
    kernel.evaluate(f"__import__('_emr_spark').probe.start_again({NAME!r})")
    assert kernel.run("1") == "1"
    kernel.call("stop", name=NAME)
