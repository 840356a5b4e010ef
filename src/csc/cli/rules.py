"""`csc rules`."""

from argparse import ArgumentParser


def run(arguments: list[str]) -> None:
    ArgumentParser("csc rules", description="Lists the rules with their examples.").parse_args(
        arguments
    )
    from csc.rules import RULES

    for name, rule in RULES.items():
        off = " (off by default)" * (not rule.on_by_default)
        given = f", given the entry `{rule.entry}`" if hasattr(rule, "entry") else ""
        print(f"{name}{off}: {rule.message['en']} ({rule.message['zh']}){given}")
        print(f"    wrong  {rule.wrong}\n    right  {rule.right}")
