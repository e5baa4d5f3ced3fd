from starlette.responses import Response
from starlette.testclient import TestClient

from htp_core.classroom import quotas
from htp_core.live.uploads import UploadAllowance


def test_one_visitors_uploads_end_at_their_allowance_and_anothers_go_on(monkeypatch):
    monkeypatch.setattr(quotas, "STORED_MEGABYTES", 1)
    client = TestClient(UploadAllowance(Response()))

    def upload(visitor):
        return client.put("/", content=b" " * 400_000, headers={"Cookie": f"htp_visitor={visitor}"}).status_code

    assert [upload(visitor) for visitor in "aaab"] == [200, 200, 413, 200]
