"""Cells that differ more than the model sees: their given codes move their totals, within the margins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.chain import Table
from ..engine.runner import LiveChain
from ..engine.templates import Sql, subquery

DEEPEST_LEVEL = 4  # that is moved before the codes themselves are
ROUNDS_FOR_A_MARGIN, MOST_ROUNDS, CLOSE_ENOUGH = 3, 20, 1e-9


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
        return self._rake(grid, targets, MOST_ROUNDS if len(targets) > 1 else 1)

    def _rake(self, grid: Table, targets: Sequence[tuple[Sql, Sql]], most_rounds: int) -> Table:
        """Until a round changes next to nothing. Each target has its wider cells, and their totals."""
        run, distance = self.chain.engine, "count_sum(abs(shifted - imputed)) / (count_sum(imputed) + 1)"
        raked, last = subquery(f"SELECT cell_id, code, imputed, shifted FROM {grid}"), 0.0
        for _ in range(most_rounds):
            for wider, target in targets:
                raked = self._step("raked", raked, wider=wider, target=target)
            last, before = run.value(distance, raked), last
            if abs(last - before) < CLOSE_ENOUGH:
                break
        raked = self._step("closed", raked)
        grid = self._step("with_shifts", grid, raked=raked)
        run.drop(raked)
        return grid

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
                margin = self._step("raked", chain.make("moved", source=margin), wider=whole, target=overall)
        return margin if margin is start else self._rake(margin, [(whole, overall)], ROUNDS_FOR_A_MARGIN)

    def _step(self, name: str, grid: Sql, **inputs: Sql) -> Table:
        made = self.chain.engine.chain("totals/cells").make(name, source=grid, **inputs)
        self.chain.engine.drop(grid)
        return made
