"""`workings schema`"""

import json
from argparse import ArgumentParser, Namespace

from runner.services.schema import schema


def arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def main(options: Namespace) -> int:
    print(json.dumps(schema(), indent=2, ensure_ascii=False))
    return 0
