from csc import Corrector


def test_a_few_batches_after_many_open_no_second_session(tiny_model):
    engine = Corrector(tiny_model, device="cpu").scorer.engine
    engine.lanes = 2

    def runners(jobs):
        return set(engine.map(lambda runner, _: runner, range(jobs)))

    many, next_few, later_few = runners(20), runners(1), runners(1)
    assert next_few == many != later_few
