from tests.web.visitors import sign_in, start_with_web


def test_signing_out_ends_the_session(world):
    ann = sign_in(start_with_web(world), 7)
    cookies = dict(ann.cookies)
    assert ann.get("/settings").status == 200
    ann.post("/leave")
    ann.cookies = cookies
    assert ann.get("/settings").status == 401
