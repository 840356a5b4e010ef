def test_an_unexpected_failure_is_one_line_and_status_2(csc, monkeypatch):
    def fail(arguments):
        raise RuntimeError("out of luck\nwith details")

    monkeypatch.setattr("csc.cli.score.run", fail)
    done = csc("score")
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert done.err.startswith("csc: unexpected RuntimeError: out of luck")
