"""An import-linter contract: layers, one of which is every service in the catalog.

It is import-linter's exhaustive `layers` contract, but for one thing: the word SERVICES in a layer
stands for the names in `stoneage.catalog`, so that `.importlinter` need not list them again.
"""

from typing import Any, cast

from grimp import ImportGraph, Layer
from importlinter import Contract, ContractCheck, fields, output

from stoneage.catalog import SERVICES

ROOT = "stoneage"


class CatalogLayers(Contract):
    # From the top down. Packages on one line, joined by |, may not import each other.
    layers = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        layers = [_names(line) for line in cast(list[str], self.layers)]
        listed = {f"{ROOT}.{name}" for layer in layers for name in layer}
        present = graph.find_children(ROOT)
        problems = [
            f"{package} is in no layer: add it to stoneage.catalog if it is a service, "
            "and otherwise to .importlinter"
            for package in sorted(present - listed)
        ]
        problems += [
            f"{package} is listed, but does not exist" for package in sorted(listed - present)
        ]
        illegal = graph.find_illegal_dependencies_for_layers(
            [Layer(*names, independent=True) for names in layers], containers={ROOT}
        )
        problems += sorted(
            f"{each.importer} may not import {each.imported}: "
            + " -> ".join([head, *route.middle, " and ".join(sorted(route.tails))])
            for each in illegal
            for route in each.routes
            for head in route.heads
        )
        return ContractCheck(kept=not problems, metadata={"problems": problems})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for problem in check.metadata["problems"]:
            output.print_error(problem, bold=False)
        output.new_line()


def _names(line: str) -> list[str]:
    words = [word.strip() for word in line.split("|")]
    return [name for word in words for name in (SERVICES if word == "SERVICES" else [word])]
