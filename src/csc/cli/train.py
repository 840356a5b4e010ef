"""`csc fit`, `validate`, `test` and `predict`."""

from csc.training.command import TrainingCommand


def run(arguments: list[str]) -> None:
    TrainingCommand()  # It reads `sys.argv` itself.
