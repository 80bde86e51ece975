"""Cells that differ more than the model sees: their given codes move their totals, within the margins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.chain import Table
from ..engine.runner import LiveChain
from ..engine.templates import Sql, subquery

DEEPEST_LEVEL = 4  # that is moved before the codes themselves are
ROUNDS_FOR_A_LEVEL, MOST_ROUNDS, CLOSE_ENOUGH = 2, 25, 1e-7


@dataclass(frozen=True)
class Shifts:
    chain: LiveChain  # with `cells`, `code_levels` and `group_shares`

    def wider(self, keys: Sequence[Sql]) -> Table:
        return self.chain.branch().make("wider_cells", keys=keys)

    def cuts(self, level: int | None) -> Table:
        return self.chain.branch().make("cuts", level=level)

    def summed(self, grid: Sql, wider: Sql, cuts: Sql) -> Table:
        return self.chain.branch().make("summed", source=grid, wider=wider, cuts=cuts)

    def moves(self, summed: Sql, cuts: Sql, column: str) -> LiveChain:
        """A chain with `gap_fit` and `moves`, for the totals in this column."""
        tested = subquery(f"SELECT *, {column} AS total FROM {summed} WHERE code IS NOT NULL")
        chain = self.chain.engine.chain("totals/cells", tested=tested, cuts=cuts, **self.chain.tables("group_shares"))
        chain.make("gaps", "gap_fit")
        chain.pipe("moves")
        return chain

    def shift(self, grid: Table, margins: Sequence[Sequence[Sql]]) -> Table:
        """Shift each margin as if it were the whole table, and rake the grid to them all."""
        run, codes = self.chain.engine, self.cuts(None)
        depth = run.value("max(list_position(levels, cut_code))", self.chain["code_levels"]) or 1
        levels = [*map(self.cuts, range(1, min(depth, DEEPEST_LEVEL + 1))), codes]
        targets, is_shifted = [], False
        for keys in margins:
            wider = self.wider(keys)
            margin = self.summed(grid, wider, codes)
            targets.append((wider, self._shift_margin(margin, levels)))
            is_shifted |= targets[-1][1] is not margin
        if not is_shifted:
            return grid
        for _ in range(MOST_ROUNDS):
            before = run.value("exact_sum(abs(shifted - imputed))", grid)
            for wider, target in targets:
                grid = self._step("raked", grid, wider=wider, target=target)
            if len(targets) == 1 or abs(run.value("exact_sum(abs(shifted - imputed))", grid) - before) < CLOSE_ENOUGH:
                break
        return self._step("closed", grid)

    def _shift_margin(self, margin: Table, levels: Sequence[Table]) -> Table:
        """From the top level down, so that many rare codes together can move their ancestor."""
        run, start = self.chain.engine, margin
        own, whole = (
            run.store_relation("wider", subquery(f"SELECT DISTINCT cell_id, {key} AS wider_id FROM {margin}"))
            for key in ("cell_id", "1")
        )
        overall = self.summed(margin, whole, levels[-1])
        for cuts in levels:
            chain = self.moves(self.summed(margin, own, cuts), cuts, "shifted")
            if run.value("bool_or(is_clear)", chain["gap_fit"]):
                margin = chain.make("moved", source=margin)
                for _ in range(ROUNDS_FOR_A_LEVEL):
                    margin = self._step("raked", margin, wider=whole, target=overall)
        return margin if margin is start else self._step("closed", margin)

    def _step(self, name: str, grid: Table, **inputs: Sql) -> Table:
        made = self.chain.engine.chain("totals/cells").make(name, source=grid, **inputs)
        self.chain.engine.drop(grid)
        return made
